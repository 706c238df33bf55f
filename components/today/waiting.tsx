import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { Json } from '@/components/api';
import { useToolLabel } from '@/components/chat/use-tool-label';
import { ForecastRows } from '@/components/forecasts/forecast-rows';
import { useSummary } from '@/components/review/review-api';
import type { Today } from '@/lib/forecasts/today';
import { Part } from './part';

/** All that waits for the user. Whatever is decided on another page is one more entry of `errands`. */
export function Waiting({ today: { approvals, toJudge } }: { today: Json<Today> }) {
  const t = useTranslations('today.waiting');
  const label = useToolLabel();
  const errands = approvals.map(({ id, kind, tool, sessionId, title }) => ({
    id,
    href: `/chat/${sessionId}`,
    what: t('approval', { kind, tool: label(tool) }),
    where: title,
  }));
  const shell = useTranslations('shell');
  const count = useSummary()?.waiting;
  if (count) errands.push({ id: 'proposals', href: '/reviews', what: shell('waiting', { count }), where: '' });
  const isEmpty = errands.length + toJudge.length === 0;
  return (
    <Part title={t('title')} href="/forecasts?status=queue" empty={isEmpty && t('none')}>
      {errands.map(({ id, href, what, where }) => (
        <Link key={id} href={href} prefetch={false} className="flex items-center gap-3 px-3 py-2.5 hover:bg-muted/60">
          <span className="shrink-0 font-medium">{what}</span>
          <span className="mr-auto truncate text-muted-foreground">{where}</span>
          <ChevronRight className="text-muted-foreground" />
        </Link>
      ))}
      {toJudge.length > 0 && <ForecastRows forecasts={toJudge} />}
    </Part>
  );
}

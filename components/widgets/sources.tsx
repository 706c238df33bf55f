import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import type { Found } from '@/lib/agent/web/engines';
import { useMarketFormat } from './market-format';

type Page = Pick<Found, 'title' | 'url'>;
type Match = { runId: string; sessionId: string; title: string; date: string; user: string; assistant: string };

const ROW = 'flex items-baseline gap-3 rounded py-1.5 hover:text-primary';
const ASIDE = 'ml-auto max-w-1/2 shrink-0 truncate text-muted-foreground text-xs';

type LinkProps = { url: string; children: ReactNode };

export function OutsideLink({ url, ...link }: LinkProps & { className: string }) {
  return <a href={url} title={url} target="_blank" rel="noreferrer" {...link} />;
}

export function LinkRow({ url, aside, children }: LinkProps & { aside: string }) {
  return (
    <OutsideLink url={url} className={ROW}>
      <span className="truncate">{children}</span>
      <span className={ASIDE}>{aside}</span>
    </OutsideLink>
  );
}

function Sources({ children }: { children: ReactNode[] }) {
  const t = useTranslations('widgets');
  return (
    <Card className="min-w-0 divide-y px-3 py-0.5">
      {children.length ? children : <p className="py-1.5 text-muted-foreground">{t('nothingFound')}</p>}
    </Card>
  );
}

/** A page chooses its own title, so the host that the link leads to stands beside it. */
export function WebResultsWidget({ output: { results } }: { output: { results: Page[] } }) {
  const linkable = results.filter(({ url }) => /^https?:\/\//.test(url) && URL.canParse(url));
  return (
    <Sources>
      {[...linkable.entries()].map(([place, { title, url }]) => (
        <LinkRow key={place} url={url} aside={new URL(url).host}>
          {title || url}
        </LinkRow>
      ))}
    </Sources>
  );
}

export function PageWidget({ output }: { output: Page }) {
  return <WebResultsWidget output={{ results: [output] }} />;
}

export function HistoryWidget({ output: { matches } }: { output: { matches: Match[] } }) {
  const { day } = useMarketFormat();
  return (
    <Sources>
      {matches.map(({ runId, sessionId, title, date, user, assistant }) => (
        <Link key={runId} href={`/chat/${sessionId}`} prefetch={false} className={ROW}>
          <span className="max-w-1/2 shrink-0 truncate">{title}</span>
          <span className="truncate text-muted-foreground text-xs">{assistant || user}</span>
          <span className={ASIDE}>{day(date)}</span>
        </Link>
      ))}
    </Sources>
  );
}

import { useTranslations } from 'next-intl';
import { Part } from '@/components/today/part';
import { CountBadge } from '@/components/ui/count-badge';
import { ResultRow } from './result-row';
import { useUnread } from './triggers-api';

export function UnreadCount() {
  const t = useTranslations('triggers.inbox');
  const count = useUnread()?.unread ?? 0;
  return <CountBadge count={count} label={t('count', { count })} />;
}

export function UnreadResults() {
  const t = useTranslations('triggers.inbox');
  const { unread: count, items } = useUnread() ?? {};
  if (!count) return null;
  return (
    <Part title={t('count', { count })} href="/inbox" empty={false}>
      <ul className="divide-y">
        {items?.map((result) => (
          <ResultRow key={result.id} result={result} />
        ))}
      </ul>
    </Part>
  );
}

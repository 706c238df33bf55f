import { useTranslations } from 'next-intl';
import { Part } from '@/components/today/part';
import { ResultRow } from './result-row';
import { useUnread } from './triggers-api';

export function UnreadResults() {
  const t = useTranslations('shell');
  const { unread: count, items } = useUnread() ?? {};
  if (!count) return null;
  return (
    <Part title={t('unread', { count })} href="/inbox" empty={false}>
      <ul className="divide-y">
        {items?.map((result) => (
          <ResultRow key={result.id} result={result} />
        ))}
      </ul>
    </Part>
  );
}

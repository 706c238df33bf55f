import { useTranslations } from 'next-intl';
import { useSummary } from '@/components/review/review-api';
import { useUnread } from '@/components/triggers/triggers-api';
import { CountBadge } from '@/components/ui/count-badge';

export function UnreadCount() {
  const t = useTranslations('shell');
  const count = useUnread()?.unread ?? 0;
  return <CountBadge count={count} label={t('unread', { count })} />;
}

export function WaitingCount() {
  const t = useTranslations('shell');
  const count = useSummary()?.waiting ?? 0;
  return <CountBadge count={count} label={t('waiting', { count })} />;
}

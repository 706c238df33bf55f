import { useTranslations } from 'next-intl';
import { CountBadge } from '@/components/ui/count-badge';
import { useSummary } from './review-api';

export function WaitingCount() {
  const t = useTranslations('review');
  const count = useSummary()?.waiting ?? 0;
  return <CountBadge count={count} label={t('waiting', { count })} />;
}

import { useTranslations } from 'next-intl';
import { useSummary } from './review-api';

export function WaitingCount() {
  const t = useTranslations('review');
  const count = useSummary()?.waiting;
  if (!count) return null;
  return (
    <span className="ml-auto rounded-full bg-primary px-1.5 font-medium text-primary-foreground text-xs">
      <span aria-hidden>{count}</span>
      <span className="sr-only">{t('waiting', { count })}</span>
    </span>
  );
}

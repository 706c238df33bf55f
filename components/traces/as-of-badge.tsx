import { CalendarClock } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';

export function AsOfBadge({ day }: { day: string }) {
  const t = useTranslations('chat.asOf');
  return (
    <Badge variant="warning" title={t('fixed')}>
      <CalendarClock />
      {t('day', { day })}
    </Badge>
  );
}

import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { TextLink } from './parts';
import { proposalUrl, useSummary } from './review-api';

/** The id of a fact, or of a skill's version. */
type Props = { made: number | string | null };

const useLesson = (made: Props['made']) =>
  useSummary()?.lessons.find(({ applied }) => (applied?.memoryId ?? applied?.skillVersion) === made);

export function ReviewBadge({ made }: Props) {
  const t = useTranslations('review');
  return useLesson(made) && <Badge>{t('fromReview')}</Badge>;
}

export function FromReview({ made }: Props) {
  const t = useTranslations('review');
  const lesson = useLesson(made);
  if (!lesson) return null;
  return (
    <span className="whitespace-nowrap font-normal text-xs tracking-normal">
      <TextLink href={proposalUrl(lesson)}>{t('fromReview')}</TextLink>
    </span>
  );
}

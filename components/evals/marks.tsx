import { Check, X } from 'lucide-react';
import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import type { Marks } from '@/db/schema/evals';
import type { Agreed } from '@/lib/evals/labels/agreement';

export const POINTS = ['answers', 'grounded', 'sound', 'candid'] as const satisfies (keyof Marks)[];

/** Under this many labels, kappa moves too much with each one to be relied on. */
const ENOUGH_LABELS = 30;

/** Who gave the marks, the marks, and why. */
export function MarkLine({ by, marks, words }: { by: string; marks: Marks; words: string }) {
  const t = useTranslations('evals');
  return (
    <div className="wrap-anywhere flex flex-wrap items-center gap-1.5">
      <span className="font-medium text-xs">{by}</span>
      {POINTS.map((point) => (
        <Badge key={point} variant={marks[point] ? 'success' : 'destructive'}>
          {marks[point] ? <Check /> : <X />}
          {t(`rubric.${point}.name`)}
          <span className="sr-only">{t(marks[point] ? 'labels.yes' : 'labels.no')}</span>
        </Badge>
      ))}
      <span className="text-muted-foreground text-xs">{words}</span>
    </div>
  );
}

/** How far the judge can be trusted. It stands wherever the judge's marks do. */
export function AgreementNote({ overall: { count, kappa, agreed } }: { overall: Agreed }) {
  const t = useTranslations('evals.judge');
  const format = useFormatter();
  const values = {
    count,
    agreed,
    kappa: kappa === null ? '–' : format.number(kappa, { maximumFractionDigits: 2 }),
  };
  return (
    <Link href="/evals/judge" prefetch={false} className="text-muted-foreground text-xs underline underline-offset-2">
      {count ? t('agreement', values) : t('unchecked')} {count > 0 && count < ENOUGH_LABELS && t('few')}
    </Link>
  );
}

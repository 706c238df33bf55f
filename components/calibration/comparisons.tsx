import { useFormatter, useTranslations } from 'next-intl';
import { useForecastWording } from '@/components/forecasts/use-wording';
import { Badge } from '@/components/ui/badge';
import type { Scored } from './calibration-api';

const LOOKS = { better: 'success', worse: 'destructive', unclear: 'default', too_few: 'default' } as const;

/** A comparison of two equal sides, such as the baseline's with itself, says nothing and is left out. */
export function Comparisons({ scored: { against, recalibration } }: { scored: Scored }) {
  const t = useTranslations('calibration.skill');
  const format = useFormatter();
  const { score } = useForecastWording();
  const signed = (value: number) =>
    format.number(value, { style: 'percent', minimumFractionDigits: 1, signDisplay: 'exceptZero' });
  const all = { ...against, recalibration };
  return (
    <ul className="divide-y">
      {(['baseline', 'user', 'constant', 'recalibration'] as const).map((name) => {
        const comparison = all[name];
        if (!comparison || Math.abs(comparison.brier - comparison.otherBrier) < 1e-12) return null;
        const { count, brier, otherBrier, skill, interval, verdict } = comparison;
        const [low = '', high = ''] = interval?.map(signed) ?? [];
        return (
          <li key={name} className="grid grid-cols-[1fr_auto] gap-x-3 gap-y-0.5 py-2 first:pt-0 last:pb-0">
            <span>{t(name)}</span>
            <span className="flex items-center justify-end gap-2 font-medium">
              {skill !== null && signed(skill)}
              <Badge variant={LOOKS[verdict]}>{t(`verdicts.${verdict}`)}</Badge>
            </span>
            <span className="text-muted-foreground text-xs">
              {t('pair', { count, own: score(brier), other: score(otherBrier) })}
            </span>
            <span className="text-right text-muted-foreground text-xs">{interval && t('range', { low, high })}</span>
          </li>
        );
      })}
    </ul>
  );
}

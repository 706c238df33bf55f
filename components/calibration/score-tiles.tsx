import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import { useForecastWording } from '@/components/forecasts/use-wording';
import { behind, type Scored } from './calibration-api';

export function ScoreTiles({ scored }: { scored: Scored }) {
  const t = useTranslations('calibration.scores');
  const format = useFormatter();
  const { score, percent } = useForecastWording();
  const { count, periods, periodDays, brier, brierInterval, logLoss, logLossInterval, ece, slice } = scored;
  const range = (interval: number[] | null) => interval && t('interval', { range: interval.map(score).join('–') });
  const tiles = [
    { name: 'count', value: format.number(count), note: t('periods', { periods, periodDays }) },
    { name: 'brier', value: score(brier ?? 0), note: range(brierInterval) },
    { name: 'logLoss', value: score(logLoss ?? 0), note: range(logLossInterval) },
    { name: 'ece', value: percent(ece ?? 0), note: null },
  ] as const;
  return (
    <div className="grid grid-cols-2 gap-4 lg:grid-cols-4">
      {tiles.map(({ name, value, note }) => (
        <Link
          key={name}
          href={behind(slice)}
          prefetch={false}
          className="rounded-lg border bg-card p-4 hover:bg-muted/60"
        >
          <div className="text-muted-foreground text-xs">{t(`${name}.name`)}</div>
          <div className="font-semibold text-2xl tracking-tight">{value}</div>
          <div className="text-xs">{note}</div>
          <div className="text-muted-foreground text-xs">{t(`${name}.about`)}</div>
        </Link>
      ))}
    </div>
  );
}

export function Decomposition({ scored }: { scored: Scored }) {
  const t = useTranslations('calibration.scores');
  const format = useFormatter();
  return (
    <dl className="grid grid-cols-3 gap-3">
      {(['reliability', 'resolution', 'uncertainty'] as const).map((name) => (
        <div key={name}>
          <dt className="text-muted-foreground text-xs">{t(`${name}.name`)}</dt>
          <dd className="font-medium">{format.number(scored[name] ?? 0, { minimumFractionDigits: 4 })}</dd>
          <dd className="text-muted-foreground text-xs">{t(`${name}.about`)}</dd>
        </div>
      ))}
    </dl>
  );
}

import { TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import { type Listed, useForecast } from './forecasts-api';
import { OwnProbability } from './own-probability';
import { ProbabilityBars } from './probability-bars';
import { Standing } from './standing';
import { baselineBeside, useForecastWording, wasUpdated } from './use-wording';

export function HoldNote({ forecast }: { forecast: Listed }) {
  const hold = useForecastWording().hold(forecast);
  return (
    hold && (
      <p className="wrap-anywhere flex gap-1.5 text-warning text-xs">
        <TriangleAlert />
        {hold}
      </p>
    )
  );
}

/** The agent, the baseline and the user side by side, each with its score once there is one. */
export function Probabilities({ forecast }: { forecast: Listed }) {
  const t = useTranslations('forecasts');
  const { score, forecaster } = useForecastWording();
  const { id, status, outcome, probability, latestProbability, userProbability, resolvesOn } = forecast;
  const baseline = baselineBeside(forecast);
  const aside = (brier: number | null) => (brier === null ? undefined : t('brier', { score: score(brier) }));
  const baselineBrier = outcome === null || baseline === null ? null : (baseline - outcome) ** 2;
  const isAhead = forecast.kind !== 'imported' && (resolvesOn ?? '') >= new Date().toISOString().slice(0, 10);
  return (
    <>
      <ProbabilityBars
        bars={[
          {
            label: forecaster(forecast),
            value: probability,
            aside: aside(forecast.brier),
            colour: 'bg-primary',
          },
          { label: t('who.updated'), value: wasUpdated(forecast) ? latestProbability : null, colour: 'bg-primary/70' },
          {
            label: t('who.recalibrated'),
            value: forecast.recalibrated,
            aside: aside(forecast.recalibratedBrier),
            colour: 'bg-primary/40',
          },
          { label: t('who.baseline'), value: baseline, aside: aside(baselineBrier) },
          { label: t('who.person'), value: userProbability, aside: aside(forecast.userBrier), colour: 'bg-foreground' },
        ]}
      />
      {status === 'open' && isAhead && <OwnProbability id={id} />}
      <HoldNote forecast={forecast} />
    </>
  );
}

/** The forecast as it stands now, so that an old chat shows how it turned out. */
export function ForecastWidget({ output: { id } }: { output: { id: string } }) {
  const { data: forecast, error, refetch } = useForecast(id);
  const { rule } = useForecastWording();
  if (!forecast) return error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton className="h-40" />;
  return (
    <Card role="figure" aria-label={forecast.question} className="min-w-0 space-y-3">
      <div className="space-y-0.5">
        <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1">
          <Link href={`/forecasts/${id}`} prefetch={false} className="wrap-anywhere font-semibold hover:text-primary">
            {forecast.question}
          </Link>
          <Standing forecast={forecast} />
        </div>
        <p className="text-muted-foreground text-xs">{rule(forecast)}</p>
      </div>
      <Probabilities forecast={forecast} />
    </Card>
  );
}

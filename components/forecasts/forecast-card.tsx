import { TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { type FormEvent, useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorState } from '@/components/ui/error-state';
import { Input } from '@/components/ui/input';
import { QueryStatus } from '@/components/ui/query-status';
import { ForecastStatus } from './forecast-status';
import { type Listed, useForecast, useForecastChange } from './forecasts-api';
import { ProbabilityBars } from './probability-bars';
import { baselineBeside, useForecastWording, wasUpdated } from './use-wording';

/** As people type it: `60`, `60 %`, `62,5`, or in full-width digits. */
const percentOf = (text: string) =>
  Number(
    text
      .normalize('NFKC')
      .replace(/\s*%\s*$/, '')
      .replace(',', '.'),
  );

function OwnProbability({ id }: { id: string }) {
  const t = useTranslations('forecasts.own');
  const field = useId();
  const [text, setText] = useState('');
  const [isRefused, setRefused] = useState(false);
  const give = useForecastChange<{ probability: number }>(`${id}/probability`);

  function submit(event: FormEvent) {
    event.preventDefault();
    const percent = percentOf(text);
    // A bare 0.6 is more likely meant as 60% than as 0.6%, and could not be taken back.
    const isClear = percent >= (/[%％]/.test(text) ? 0.1 : 1) && percent <= 99.9;
    setRefused(!isClear);
    if (isClear) give.mutate({ probability: Math.round(percent * 10) / 1000 }, { onSuccess: () => setText('') });
  }

  const error = isRefused ? new Error(t('range')) : give.error;
  return (
    <form onSubmit={submit} className="flex flex-wrap items-center gap-2">
      <label htmlFor={field} className="text-muted-foreground">
        {t('label')}
      </label>
      <Input
        id={field}
        inputMode="decimal"
        autoComplete="off"
        placeholder="%"
        className="w-20 text-right"
        aria-invalid={isRefused}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" variant="outline" disabled={!text.trim() || give.isPending}>
        {t('save')}
      </Button>
      {error && <ErrorState error={error} className="w-full" />}
    </form>
  );
}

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
  const query = useForecast(id);
  const forecast = query.data;
  const { rule } = useForecastWording();
  if (!forecast) return <QueryStatus query={query} skeleton="h-40" />;
  return (
    <Card role="figure" aria-label={forecast.question} className="min-w-0 space-y-3">
      <div className="space-y-0.5">
        <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1">
          <Link href={`/forecasts/${id}`} prefetch={false} className="wrap-anywhere font-semibold hover:text-primary">
            {forecast.question}
          </Link>
          <ForecastStatus forecast={forecast} />
        </div>
        <p className="text-muted-foreground text-xs">{rule(forecast)}</p>
      </div>
      <Probabilities forecast={forecast} />
    </Card>
  );
}

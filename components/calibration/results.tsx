import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ForecastRows } from '@/components/forecasts/forecast-rows';
import { Card } from '@/components/ui/card';
import { ENOUGH } from '@/lib/forecasts/scoring/intervals';
import { BinTable } from './bin-table';
import { type Scored, withQuery } from './calibration-api';
import { Comparisons } from './comparisons';
import { ReliabilityChart } from './reliability-chart';
import { Decomposition, ScoreTiles } from './score-tiles';
import { TrendChart } from './trend-chart';

function Panel({
  name,
  children,
}: {
  name: 'reliability' | 'skill' | 'trend' | 'parts' | 'misses' | 'open';
  children: ReactNode;
}) {
  const t = useTranslations('calibration.panels');
  return (
    <Card role="region" aria-label={t(`${name}.title`)} className="min-w-0 space-y-3">
      <div className="space-y-0.5">
        <h2 className="font-medium">{t(`${name}.title`)}</h2>
        <p className="text-muted-foreground text-xs">{t(`${name}.about`)}</p>
      </div>
      {children}
    </Card>
  );
}

function Scores({ scored }: { scored: Scored }) {
  const t = useTranslations('calibration');
  const { count, periods, periodDays, enough, slice } = scored;
  return (
    <>
      {!enough && (
        <p role="status" className="rounded-md bg-warning/10 px-3 py-2 text-warning">
          {t('tooFew', { count, periods, periodDays, neededCount: ENOUGH.forecasts, neededPeriods: ENOUGH.periods })}
        </p>
      )}
      {slice.kind === 'backdated' && <p className="text-muted-foreground text-xs">{t('hindsight')}</p>}
      <ScoreTiles scored={scored} />
      <div className="grid gap-4 lg:grid-cols-2">
        <Panel name="reliability">
          <ReliabilityChart scored={scored} />
          <BinTable scored={scored} />
        </Panel>
        <div className="grid min-w-0 gap-4">
          <Panel name="skill">
            <Comparisons scored={scored} />
          </Panel>
          <Panel name="trend">
            <TrendChart scored={scored} />
          </Panel>
          <Panel name="parts">
            <Decomposition scored={scored} />
          </Panel>
        </div>
      </div>
    </>
  );
}

export function Results({ scored }: { scored: Scored }) {
  const t = useTranslations('calibration');
  const { count, misses, open, slice } = scored;
  return (
    <>
      {count > 0 && <Scores scored={scored} />}
      {misses.length > 0 && (
        <Panel name="misses">
          <ForecastRows forecasts={misses} />
        </Panel>
      )}
      {open.length > 0 && (
        <Panel name="open">
          <ForecastRows forecasts={open} />
          <Link href={withQuery('/forecasts', { ...slice, status: 'open' })} className="text-primary hover:underline">
            {t('allOpen')}
          </Link>
        </Panel>
      )}
    </>
  );
}

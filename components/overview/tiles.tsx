import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Filters } from '@/components/traces/use-run-filters';
import type { Overview } from '@/lib/dashboard/overview';
import { type MeasureName, useUnits } from './measures';
import { Figure, RunsLink } from './runs-link';

function Tile({ title, note, children }: { title: string; note: ReactNode; children: ReactNode }) {
  return (
    <div className="min-w-0 rounded-lg border bg-card px-3 py-2.5">
      <dt className="truncate text-muted-foreground text-xs">{title}</dt>
      <dd className="font-semibold text-xl tracking-tight">{children}</dd>
      <dd className="text-muted-foreground text-xs">{note}</dd>
    </div>
  );
}

export function Tiles({ overview: { total, figures }, among }: { overview: Overview; among: Filters }) {
  const t = useTranslations('overview');
  const written = useUnits();
  const figure = (name: MeasureName) => <Figure name={name} stats={total} among={among} />;
  const noted = (name: MeasureName) => (
    <>
      {t(`measure.${name}`)} {figure(name)}
    </>
  );
  const { unpricedCalls } = total;
  return (
    <dl className="grid @2xl:grid-cols-3 @5xl:grid-cols-6 grid-cols-2 gap-3">
      <Tile
        title={t('measure.runs')}
        note={
          <>
            {noted('failed')} · {figure('failureRate')}
          </>
        }
      >
        {figure('runs')}
      </Tile>
      <Tile
        title={t('tile.latency')}
        note={
          <>
            {noted('p95')} · {noted('p99')}
          </>
        }
      >
        {figure('p50')}
      </Tile>
      <Tile title={t('tile.firstToken')} note={noted('firstP95')}>
        {figure('firstP50')}
      </Tile>
      <Tile title={t('measure.tokens')} note={noted('cacheHitRate')}>
        {figure('tokens')}
      </Tile>
      <Tile
        title={t('measure.cost')}
        note={unpricedCalls ? t('tile.unpriced', { count: unpricedCalls }) : t('tile.dollars')}
      >
        {figure('cost')}
      </Tile>
      <Tile
        title={t('filter.unsupported')}
        note={t('tile.ofFigures', { count: figures.count, runs: figures.unsupportedRuns })}
      >
        <RunsLink to={{ ...among, unsupported: 'true' }}>{written('count', figures.unsupported)}</RunsLink>
      </Tile>
    </dl>
  );
}

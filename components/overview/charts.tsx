import { useTranslations } from 'next-intl';
import type { Filters } from '@/components/traces/use-run-filters';
import type { Overview } from '@/lib/dashboard/overview';
import { type MeasureName, measureOf } from './measures';
import { useValueNames } from './overview-api';
import { type Series, TimeChart } from './time-chart';

const COLORS = [
  'var(--color-primary)',
  'light-dark(#0f9488, #3ecfbf)',
  'light-dark(#c47d10, #e5b04c)',
  'light-dark(#a24bc8, #cf94f0)',
  'light-dark(#d0507a, #f590b2)',
  'var(--color-muted-foreground)',
];

/** Each chart's measure when it is split, and its series when it is not. */
const CHARTS = {
  runs: ['notFailed', 'failed'],
  failureRate: ['failureRate'],
  p95: ['p50', 'p95', 'p99'],
  firstP95: ['firstP50', 'firstP95', 'firstP99'],
  tokens: ['inputTokens', 'outputTokens'],
  cacheHitRate: ['cacheHitRate'],
  cost: ['cost'],
} as const;

type ChartName = keyof typeof CHARTS;

export function Charts({ overview, among }: { overview: Overview; among: Filters }) {
  const t = useTranslations('overview');
  const nameOf = useValueNames(overview.users);
  const { split } = overview;

  function seriesOf(chart: ChartName): Series[] {
    if (split) {
      return split.values.map((value, place) => ({
        ...{ label: nameOf(split.by, value), color: COLORS[place] ?? '', measure: measureOf(chart) },
        filters: { [split.by]: value },
        statsIn: ({ parts }) => parts[place],
      }));
    }
    return CHARTS[chart].map((name: MeasureName, place) => {
      const failures = name.startsWith('fail');
      return {
        label: t(`measure.${name}`),
        color: failures ? 'var(--color-destructive)' : (COLORS[place] ?? ''),
        measure: measureOf(name),
        filters: failures ? { status: 'failed' } : {},
        statsIn: ({ total }) => total,
      };
    });
  }
  function titleOf(chart: ChartName) {
    if (chart !== 'p95' && chart !== 'firstP95') return t(`measure.${chart}`);
    return t(`chart.${chart}`, { split: split?.by ?? 'none' });
  }
  return (
    <div className="grid @2xl:grid-cols-2 @5xl:grid-cols-3 gap-3 @2xl:*:first:col-span-full">
      {(Object.keys(CHARTS) as ChartName[]).map((chart) => (
        <TimeChart
          key={chart}
          title={titleOf(chart)}
          unit={measureOf(chart).unit}
          series={seriesOf(chart)}
          overview={overview}
          among={among}
        />
      ))}
    </div>
  );
}

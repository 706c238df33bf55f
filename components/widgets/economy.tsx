import { useFormatter, useTranslations } from 'next-intl';
import type { economicSeries } from '@/lib/finance/tools/economic-series';
import type { yieldCurve } from '@/lib/finance/tools/yield-curve';
import { both, FigureGrid, useFigureFormat } from './figures';
import { LineChart } from './line-chart';
import type { OutputOf } from './tool-widget';
import { WidgetCard } from './widget-card';

export function EconomicSeriesWidget({ output }: { output: OutputOf<typeof economicSeries> }) {
  const t = useTranslations('widgets.economy');
  const { number } = useFormatter();
  const { day, change } = useFigureFormat();
  const { id, name, unit = '', last, previous, yearEarlier, observations } = output;
  const figure = (point: { date: string; value: number } | undefined) =>
    [point && number(point.value), point && day(point.date)] as const;
  return (
    <WidgetCard title={id} details={[name, unit]} label={day(last.date)} origins={[output]}>
      <FigureGrid
        figures={[
          [t('latest'), ...figure(last)],
          [t('previous'), ...figure(previous)],
          [t('yearEarlier'), ...figure(yearEarlier)],
          [t('yearChange'), change(yearEarlier?.change)],
        ]}
      />
      {observations.length > 1 && (
        <LineChart
          title={name ?? id}
          dates={observations.map(({ date }) => date)}
          lines={[{ name: id, values: observations.map(({ value }) => value) }]}
          format={(value) => `${number(value)} ${unit}`}
        />
      )}
    </WidgetCard>
  );
}

export function YieldCurveWidget({ output }: { output: OutputOf<typeof yieldCurve> }) {
  const t = useTranslations('widgets.economy');
  const { day, decimal } = useFigureFormat();
  const terms = Object.keys(output.yields);
  const curves = output.yearEarlier ? [output, output.yearEarlier] : [output];
  return (
    <WidgetCard title={t('curve')} label={day(output.date)} origins={[output]}>
      <LineChart
        legend
        title={t('curve')}
        labels={terms}
        lines={curves.map(({ date, yields }) => ({ name: day(date), values: terms.map((term) => yields[term]) }))}
        format={(value) => `${decimal(value)}%`}
        tick={(value) => `${value}%`}
      />
      <FigureGrid
        figures={Object.entries(output.spreads).map(([name, spread]) => [
          name,
          both(decimal(spread), ' ', t('points')),
        ])}
      />
    </WidgetCard>
  );
}

import { useTranslations } from 'next-intl';
import type { Risk } from '@/lib/finance/tools/risk';
import { FigureGrid, FigureTable, useFigureFormat } from './figures';
import { LineChart } from './line-chart';
import { WidgetCard } from './widget-card';

export function RiskWidget({ output }: { output: Risk }) {
  const t = useTranslations('widgets.risk');
  const { day, percent, change, decimal, rate } = useFigureFormat();
  const { symbol, name, from, to, benchmark, worstYear, allHistory, falls, series } = output;
  const period = output.periodsPerYear >= 252 ? t('inADay') : t('inABar');
  return (
    <WidgetCard
      title={symbol}
      details={[name, `${day(from)} – ${day(to)}`]}
      label={t('title')}
      footnote={output.riskFree === null ? t('noRiskFree') : undefined}
      origins={[output, { source: benchmark?.source, dataEnds: benchmark?.dataEnds }]}
    >
      <FigureGrid
        figures={[
          [t('maxDrawdown'), percent(output.maxDrawdown)],
          [t('belowPeak'), percent(output.belowPeak)],
          [t('volatility'), percent(output.volatility)],
          [t('worstYear'), change(worstYear?.change)],
          [t('valueAtRisk'), percent(output.valueAtRisk95), period],
          [t('beta'), decimal(output.beta), benchmark && t('against', { symbol: benchmark.symbol })],
          [
            t('sharpe'),
            decimal(output.sharpe),
            t('riskFree', { rate: rate(output.riskFree ?? 0), source: output.riskFreeSource ?? 'given' }),
          ],
          [t('worstEver'), percent(allHistory.worstFall?.depth), t('since', { date: day(allHistory.from) })],
        ]}
      />
      {series.dates.length > 0 && (
        <LineChart
          title={t('chart', { symbol })}
          dates={series.dates}
          lines={[{ name: symbol, values: series.drawdowns }]}
          format={(depth) => t('below', { depth: percent(Math.abs(depth)) ?? '' })}
          tick={rate}
          levels={[0]}
          className="h-40 text-down"
        />
      )}
      <FigureTable
        head={[t('fall'), t('peak'), t('trough'), t('recovered'), t('days')]}
        rows={falls.map(({ depth, peak, trough, recovered, days }) => [
          percent(depth),
          day(peak),
          day(trough),
          recovered ? day(recovered) : t('notYet'),
          days,
        ])}
      />
    </WidgetCard>
  );
}

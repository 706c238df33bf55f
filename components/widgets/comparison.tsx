import { useTranslations } from 'next-intl';
import type { Comparison } from '@/lib/finance/tools/compare-returns';
import { FigureTable, useFigureFormat } from './figures';
import { LineChart } from './line-chart';
import { LineName } from './line-name';
import { WidgetCard } from './widget-card';

export function ComparisonWidget({ output: { from, to, results, series } }: { output: Comparison }) {
  const t = useTranslations('widgets');
  const { day, percent, change, decimal, rate } = useFigureFormat();
  const symbols = results.map(({ symbol }) => symbol);
  const [first = ''] = symbols;
  const period = `${day(from)} – ${day(to)}`;
  return (
    <WidgetCard title={t('comparison.title')} details={[period]} label={symbols.join(', ')} origins={results}>
      <LineChart
        title={t('comparison.chart', { date: day(from) })}
        dates={series.dates}
        lines={symbols.map((name, index) => ({ name, values: series.changes[index] ?? [] }))}
        format={(value) => change(value) ?? ''}
        tick={rate}
        levels={[0]}
      />
      <FigureTable
        head={[
          t('symbol'),
          t('comparison.change'),
          t('comparison.perYear'),
          t('risk.volatility'),
          t('risk.maxDrawdown'),
          t('comparison.correlation', { symbol: first }),
          t('comparison.currency'),
        ]}
        rows={results.map((result, index) => [
          <LineName key={result.symbol} index={index} name={result.symbol} />,
          change(result.change),
          change(result.perYear),
          percent(result.volatility),
          percent(result.maxDrawdown),
          decimal(result.correlation[first]),
          result.returnsIn,
        ])}
      />
    </WidgetCard>
  );
}

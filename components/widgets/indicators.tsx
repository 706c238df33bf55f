import { useTranslations } from 'next-intl';
import type { Indicators } from '@/lib/finance/tools/indicators';
import { both, FigureGrid, useFigureFormat } from './figures';
import { LineChart } from './line-chart';
import { useUnit } from './price-card';
import { WidgetCard } from './widget-card';

export function IndicatorsWidget({ output }: { output: Indicators }) {
  const t = useTranslations('widgets.indicators');
  const { day, price, decimal, amount } = useFigureFormat();
  const unit = useUnit(output.currency);
  const { symbol, name, date, macd, bollinger, series } = output;
  const average = (days: number) => t('average', { days });
  const lines = [
    { name: t('close'), values: series.closes },
    { name: average(50), values: series.sma50 },
    { name: average(200), values: series.sma200 },
  ].filter(({ values }) => values.at(-1) !== null);
  return (
    <WidgetCard title={symbol} details={[name, day(date), unit]} label={t('title')} origins={[output]}>
      <LineChart
        legend
        title={t('title')}
        dates={series.dates}
        lines={lines}
        format={(value) => `${price(value)} ${unit}`}
      />
      {output.rsi14 !== null && (
        <LineChart
          legend
          title="RSI 14"
          dates={series.dates}
          lines={[{ name: 'RSI 14', values: series.rsi14 }]}
          format={(value) => `RSI ${decimal(value)}`}
          levels={[30, 70]}
          className="h-24"
        />
      )}
      <FigureGrid
        figures={[
          [t('close'), price(output.close)],
          ['RSI 14', decimal(output.rsi14)],
          [average(20), price(output.sma20)],
          [average(50), price(output.sma50)],
          [average(200), price(output.sma200)],
          [t('macd'), both(price(macd.line), ' / ', price(macd.signal))],
          [t('bollinger'), both(price(bollinger.lower), ' – ', price(bollinger.upper))],
          [t('year'), both(price(output.low52w), ' – ', price(output.high52w))],
          ['ATR 14', price(output.atr14)],
          [t('stochastic'), both(decimal(output.stochastic?.k), ' / ', decimal(output.stochastic?.d))],
          [t('volume'), both(amount(output.volume), ' / ', amount(output.averageVolume20))],
        ]}
      />
    </WidgetCard>
  );
}

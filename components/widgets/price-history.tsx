import { useFormatter, useTranslations } from 'next-intl';
import type { PriceHistory } from '@/lib/finance/tools/price-history';
import { LineChart } from './line-chart';
import { useMarketFormat } from './market-format';
import { directionOf, PriceCard, useUnit } from './price-card';

export function PriceHistoryWidget({ output }: { output: PriceHistory }) {
  const t = useTranslations('widgets');
  const format = useFormatter();
  const market = useMarketFormat();
  const unit = useUnit(output.currency);
  const { symbol, first, last, high, low, count, change, series } = output;
  // A result that an earlier version stored has no base.
  const base = output.base ?? first;
  const facts: [string, string][] = [
    [t('first'), market.price(base.close)],
    [t('high'), market.price(high.close)],
    [t('low'), market.price(low.close)],
    [t('days'), format.number(count)],
  ];
  if (base.date === last.date) {
    return (
      <PriceCard output={{ ...output, change: null }} price={last.close} period={market.day(last.date)} facts={[]} />
    );
  }
  const period = `${market.day(base.date)} – ${market.day(last.date)}`;
  return (
    <PriceCard output={output} price={last.close} period={period} facts={facts}>
      <LineChart
        title={t('chart', { symbol })}
        dates={series.dates}
        lines={[{ name: symbol, values: series.closes }]}
        format={(close) => `${market.price(close)} ${unit}`}
        className={directionOf(change)}
      />
    </PriceCard>
  );
}

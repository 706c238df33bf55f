import dynamic from 'next/dynamic';
import { useFormatter, useTranslations } from 'next-intl';
import { Skeleton } from '@/components/ui/skeleton';
import type { PriceHistory } from '@/lib/finance/tools/price-history';
import { useMarketFormat } from './market-format';
import { directionOf, PriceCard, useUnit } from './price-card';

const PriceChart = dynamic(() => import('./price-chart').then((module) => module.PriceChart), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

export function PriceHistoryWidget({ output }: { output: PriceHistory }) {
  const t = useTranslations('widgets');
  const format = useFormatter();
  const market = useMarketFormat();
  const unit = useUnit(output.currency);
  const { symbol, first, last, high, low, count, change, series } = output;
  const facts: [string, string][] = [
    [t('first'), market.price(first.close)],
    [t('high'), market.price(high.close)],
    [t('low'), market.price(low.close)],
    [t('days'), format.number(count)],
  ];
  if (count === 1) {
    return (
      <PriceCard output={{ ...output, change: null }} price={last.close} period={market.day(last.date)} facts={[]} />
    );
  }
  const period = `${market.day(first.date)} – ${market.day(last.date)}`;
  return (
    <PriceCard output={output} price={last.close} period={period} facts={facts}>
      <div className={`h-52 ${directionOf(change)}`}>
        <PriceChart title={t('chart', { symbol })} series={series} unit={unit} />
      </div>
    </PriceCard>
  );
}

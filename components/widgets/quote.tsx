import { useFormatter, useTranslations } from 'next-intl';
import type { Quote } from '@/lib/finance/tools/quote';
import { useMarketFormat } from './market-format';
import { PriceCard } from './price-card';

export function QuoteWidget({ output }: { output: Quote }) {
  const t = useTranslations('widgets');
  const format = useFormatter();
  const market = useMarketFormat();
  const { date, price, previous, dayLow, dayHigh, volume } = output;
  return (
    <PriceCard
      output={output}
      price={price}
      period={market.day(date)}
      facts={[
        [t('previous'), previous && market.price(previous.close)],
        [t('dayRange'), dayLow && dayHigh ? `${market.price(dayLow)} – ${market.price(dayHigh)}` : undefined],
        [t('volume'), volume ? format.number(volume, { notation: 'compact', maximumFractionDigits: 1 }) : undefined],
      ]}
    />
  );
}

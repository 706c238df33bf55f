import { useTranslations } from 'next-intl';
import type { cryptoMarket } from '@/lib/finance/tools/crypto-market';
import { FigureGrid, FigureTable, useFigureFormat } from './figures';
import type { OutputOf } from './tool-widget';
import { WidgetCard } from './widget-card';

export function CoinsWidget({ output }: { output: OutputOf<typeof cryptoMarket> }) {
  const t = useTranslations('widgets');
  const { price, amount, percent, change } = useFigureFormat();
  const { coins, total, currency } = output;
  return (
    <WidgetCard title={t('coins.title')} details={[currency]} label={t('source.coingecko')} origins={[output]}>
      {total && (
        <FigureGrid
          figures={[
            [t('lines.marketCap'), amount(total.marketCap)],
            [t('coins.bitcoinShare'), percent(total.bitcoinShare)],
          ]}
        />
      )}
      <FigureTable
        head={[t('symbol'), t('valuation.price'), t('coins.day'), t('lines.marketCap'), t('volume')]}
        rows={coins.map((coin) => [
          [coin.symbol, coin.name].filter(Boolean).join(' · '),
          price(coin.price),
          change(coin.change24h),
          amount(coin.marketCap),
          amount(coin.volume24h),
        ])}
      />
    </WidgetCard>
  );
}

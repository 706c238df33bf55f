import { useTranslations } from 'next-intl';
import type { options } from '@/lib/finance/tools/options';
import { both, FigureGrid, FigureTable, useFigureFormat } from './figures';
import type { OutputOf } from './tool-widget';
import { WidgetCard } from './widget-card';

export function OptionsWidget({ output }: { output: OutputOf<typeof options> }) {
  const t = useTranslations('widgets.options');
  const { day, price, percent, decimal } = useFigureFormat();
  const { symbol, name, currency, date, expiry, implied, calls, puts } = output;
  const strikes = [...new Set([...calls, ...puts].map(({ strike }) => strike))].sort((a, b) => a - b);
  function cells(contracts: typeof calls, strike: number) {
    const contract = contracts.find((each) => each.strike === strike);
    return [
      both(decimal(contract?.bid), ' / ', decimal(contract?.ask)) ?? decimal(contract?.last),
      percent(contract?.impliedVolatility),
    ];
  }
  return (
    <WidgetCard
      title={symbol}
      details={[name, expiry && t('expiry', { date: day(expiry) }), currency]}
      label={t('title')}
      origins={[output]}
      footnote={t('footnote')}
    >
      <FigureGrid
        figures={[
          [t('price'), price(output.price), day(date)],
          [t('move'), implied && `±${percent(implied.move)}`, both(price(implied?.low), ' – ', price(implied?.high))],
          [t('putCall'), decimal(output.putCallVolumeRatio)],
        ]}
      />
      <FigureTable
        head={[t('strike'), t('call'), t('volatility'), t('put'), t('volatility')]}
        rows={strikes.map((strike) => [price(strike), ...cells(calls, strike), ...cells(puts, strike)])}
      />
    </WidgetCard>
  );
}

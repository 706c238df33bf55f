import { useTranslations } from 'next-intl';
import type { predictionMarkets } from '@/lib/finance/tools/prediction-markets';
import { FigureTable, useFigureFormat } from './figures';
import { OutsideLink } from './sources';
import type { OutputOf } from './tool-widget';
import { WidgetCard } from './widget-card';

export function OddsWidget({ output }: { output: OutputOf<typeof predictionMarkets> }) {
  const t = useTranslations('widgets');
  const { day, amount, percent } = useFigureFormat();
  const { markets, currency } = output;
  function oddsOf({ status, winner, outcomes: [first] }: (typeof markets)[number]) {
    if (status !== 'open') return winner ? t('odds.won', { winner }) : t('odds.closed');
    return first?.probability === undefined ? undefined : `${first.name} ${percent(first.probability)}`;
  }
  return (
    <WidgetCard title={t('odds.title')} label={t('source.polymarket')} origins={[output]}>
      {markets.length === 0 && <p className="text-muted-foreground">{t('nothingFound')}</p>}
      <FigureTable
        head={[t('odds.question'), t('odds.odds'), `${t('volume')}, ${currency}`, t('odds.ends')]}
        rows={markets.map((market) => [
          <OutsideLink key={market.id} url={market.url} className="block min-w-40 whitespace-normal hover:text-primary">
            {market.question}
          </OutsideLink>,
          oddsOf(market),
          amount(market.volume),
          market.endsOn && day(market.endsOn),
        ])}
      />
    </WidgetCard>
  );
}

import { useTranslations } from 'next-intl';
import { SymbolLink } from '@/components/symbol/symbol-link';
import { Card } from '@/components/ui/card';
import { useMarketFormat } from '@/components/widgets/market-format';
import type { Portfolio } from '@/lib/finance/portfolio/valuation';
import { useAmounts } from './use-amounts';

const MAX_BARS = 6;

type Props = { portfolio: Portfolio };

function Figures({ figures, className }: { figures: [label: string, value: string | false][]; className: string }) {
  return (
    <dl className={`grid gap-3 ${className}`}>
      {figures
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt className="text-muted-foreground text-xs">{label}</dt>
            <dd className="font-semibold text-base tracking-tight">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Bars({
  title,
  parts,
  symbols,
}: {
  title: string;
  parts: { name: string; weight: number | null }[];
  symbols?: string[];
}) {
  const t = useTranslations('holdings');
  const { share } = useAmounts();
  return (
    <div className="space-y-1">
      <h3 className="text-muted-foreground text-xs">{title}</h3>
      {parts.slice(0, MAX_BARS).map(({ name, weight }) => (
        <div key={name} className="grid grid-cols-[minmax(0,2fr)_3fr_3.5rem] items-center gap-2">
          <span className="truncate">
            {symbols?.includes(name) ? <SymbolLink symbol={name} className="font-normal" /> : name || t('noAccount')}
          </span>
          <span className="h-1.5 overflow-hidden rounded-full bg-muted">
            <span className="block h-full bg-primary" style={{ width: `${Math.max(weight ?? 0, 0) * 100}%` }} />
          </span>
          <span className="text-right">{share(weight)}</span>
        </div>
      ))}
      {parts.length > MAX_BARS && (
        <p className="text-muted-foreground text-xs">{t('more', { count: parts.length - MAX_BARS })}</p>
      )}
    </div>
  );
}

export function Totals({ portfolio: { currency, value, gain, long, short, cash, unpriced } }: Props) {
  const t = useTranslations('holdings.totals');
  const { money } = useAmounts();
  return (
    <Figures
      className="grid-cols-2 md:grid-cols-5"
      figures={[
        [t(unpriced.length > 0 ? 'pricedValue' : 'value', { currency }), money(value)],
        [t('gain'), gain !== null && money(gain, 'exceptZero')],
        [t('long'), money(long)],
        [t('short'), short !== 0 && money(short)],
        [t('cash'), money(cash)],
      ]}
    />
  );
}

export function Exposure({ portfolio: { byCurrency, byAccount, rates, currency } }: Props) {
  const t = useTranslations('holdings.exposure');
  const market = useMarketFormat();
  return (
    <Card className="space-y-3">
      <h2 className="font-medium">{t('title')}</h2>
      <Bars title={t('byCurrency')} parts={byCurrency} />
      {byAccount.length > 1 && <Bars title={t('byAccount')} parts={byAccount} />}
      <ul className="text-muted-foreground text-xs">
        {rates.map((rate) => (
          <li key={rate.currency} className={rate.old ? 'text-warning' : undefined}>
            1 {rate.currency} = {market.price(rate.price)} {currency} · {market.day(rate.date)}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Risk({ portfolio: { risk, currency, positions } }: Props) {
  const t = useTranslations('holdings.risk');
  const { money, share } = useAmounts();
  const { day } = useMarketFormat();
  return (
    <Card className="space-y-3">
      <h2 className="font-medium">{t('title')}</h2>
      {risk ? (
        <>
          <Figures
            className="grid-cols-2"
            figures={[
              [t('volatility'), share(risk.volatility)],
              [t('drawdown'), share(risk.maxDrawdown)],
              [t('valueAtRisk', { period: risk.period }), `${money(risk.valueAtRiskAmount)} ${currency}`],
              [t('shortfall'), share(risk.expectedShortfall95)],
            ]}
          />
          <Bars
            title={t('shares')}
            parts={risk.shares.map(({ symbol, share }) => ({ name: symbol, weight: share }))}
            symbols={positions.filter(({ mark }) => mark).map(({ symbol }) => symbol)}
          />
          <p className="text-muted-foreground text-xs">{t('method', { from: day(risk.from), to: day(risk.to) })}</p>
          {risk.leftOut.length > 0 && (
            <p className="text-warning text-xs">{t('leftOut', { symbols: risk.leftOut.join(', ') })}</p>
          )}
        </>
      ) : (
        <p className="text-muted-foreground">{t('none')}</p>
      )}
    </Card>
  );
}

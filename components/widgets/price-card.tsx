import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Listing } from '@/lib/finance/series';
import type { Origin } from '@/lib/finance/tools/provenance';
import { useMarketFormat } from './market-format';
import { WidgetCard } from './widget-card';

type Props = {
  output: Listing & Origin & { change: number | null };
  price: number;
  /** The day or the days that the price and the change are of. */
  period: string;
  /** Label and value. Those with no value are left out. */
  facts: [string, string | undefined][];
  children?: ReactNode;
};

export function directionOf(change: number | null): string {
  if (!change) return 'text-muted-foreground';
  return change > 0 ? 'text-up' : 'text-down';
}

export function useUnit(currency: Listing['currency']): string {
  const t = useTranslations('widgets');
  if (currency === 'GBp' || currency === 'points') return t(`unit.${currency}`);
  return currency ?? '';
}

/** A price with its unit, its change and its date. */
export function PriceCard({ output, price, period, facts, children }: Props) {
  const market = useMarketFormat();
  const unit = useUnit(output.currency);
  const { symbol, name, exchange, change } = output;
  return (
    <WidgetCard title={symbol} details={[name, exchange]} label={period} origins={[output]}>
      <div className="-mt-2 flex flex-wrap items-baseline gap-x-2">
        <span className="font-semibold text-2xl tracking-tight">{market.price(price)}</span>
        {unit && <span className="text-muted-foreground">{unit}</span>}
        {change !== null && <span className={`font-medium ${directionOf(change)}`}>{market.change(change)}</span>}
        <span className="text-muted-foreground text-xs">{period}</span>
      </div>
      {children}
      <dl className="flex flex-wrap gap-x-5 gap-y-1 text-xs">
        {facts
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <div key={label} className="flex gap-1.5">
              <dt className="text-muted-foreground">{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </WidgetCard>
  );
}

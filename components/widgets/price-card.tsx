import { TriangleAlert } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SymbolLink } from '@/components/symbol/symbol-link';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import type { Listing } from '@/lib/finance/series';
import type { Origin } from '@/lib/finance/tools/provenance';
import { useMarketFormat } from './market-format';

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

/** What every price is shown with: whose it is, its unit and date, where it came from and what to beware of. */
export function PriceCard({ output, price, period, facts, children }: Props) {
  const t = useTranslations('widgets');
  const format = useFormatter();
  const market = useMarketFormat();
  const unit = useUnit(output.currency);
  const { symbol, name, exchange, change, source, adjustedFor, dataEnds, fetchedAt, suspect } = output;
  const fetched = fetchedAt && format.dateTime(new Date(fetchedAt), { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <Card role="figure" aria-label={`${symbol}, ${period}`} className="min-w-0 space-y-3">
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <SymbolLink symbol={symbol} />
          <span className="wrap-anywhere mr-auto text-muted-foreground">
            {[name, exchange].filter(Boolean).join(' · ')}
          </span>
          {source === 'sample' && <Badge variant="warning">{t('sample', { date: market.day(dataEnds) })}</Badge>}
          {source === 'import' && <Badge>{t('imported', { date: market.day(dataEnds) })}</Badge>}
          {output.stale && <Badge variant="warning">{t('stale')}</Badge>}
          {output.unfinished && <Badge variant="primary">{t('unfinished')}</Badge>}
        </div>
        <div className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-semibold text-2xl tracking-tight">{market.price(price)}</span>
          {unit && <span className="text-muted-foreground">{unit}</span>}
          {change !== null && <span className={`font-medium ${directionOf(change)}`}>{market.change(change)}</span>}
          <span className="text-muted-foreground text-xs">{period}</span>
        </div>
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
      {suspect?.map(({ date, from, to }) => (
        <p key={date} className="flex gap-1.5 text-warning text-xs">
          <TriangleAlert />
          {t('suspect', { date: market.day(date), from: market.price(from), to: market.price(to) })}
        </p>
      ))}
      <p className="border-t pt-2 text-muted-foreground text-xs">
        {[t(`source.${source}`), t(`adjustedFor.${adjustedFor}`), fetched && t('fetched', { time: fetched })]
          .filter(Boolean)
          .join(' · ')}
      </p>
    </Card>
  );
}

import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { useMarketFormat } from '@/components/widgets/market-format';
import { directionOf, useUnit } from '@/components/widgets/price-card';
import type { Watched } from '@/lib/finance/watchlist/watchlist';

/** A last price with its unit and day, and what to beware of. */
export function Mark({ mark }: { mark: NonNullable<Watched['mark']> }) {
  const t = useTranslations('holdings.mark');
  const market = useMarketFormat();
  const unit = useUnit(mark.currency);
  return (
    <>
      <span className="whitespace-nowrap">
        {market.price(mark.price)} <span className="text-muted-foreground text-xs">{unit}</span>
      </span>
      <span className="flex flex-wrap items-center justify-end gap-1 text-muted-foreground text-xs">
        {(['old', 'suspect', 'stale'] as const)
          .filter((doubt) => mark[doubt])
          .map((doubt) => (
            <Badge key={doubt} variant="warning" className="py-0">
              {t(doubt)}
            </Badge>
          ))}
        <span className="whitespace-nowrap">{market.day(mark.date)}</span>
      </span>
    </>
  );
}

export function Change({ value }: { value?: number | null }) {
  const market = useMarketFormat();
  return <span className={directionOf(value ?? null)}>{typeof value === 'number' ? market.change(value) : '–'}</span>;
}

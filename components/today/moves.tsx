import { useTranslations } from 'next-intl';
import { Change, Mark } from '@/components/symbol/mark';
import { SymbolLink } from '@/components/symbol/symbol-link';
import { Badge } from '@/components/ui/badge';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import { useWatchlist } from '@/components/watchlist/watchlist-api';
import { Outages } from '@/components/widgets/widget-card';
import type { Watched } from '@/lib/finance/watchlist/watchlist';
import { Part } from './part';

const SHOWN = 12;

/** A disproved thesis comes first, and a move in old prices is no news. */
const urgencyOf = ({ condition, mark, moves }: Watched) =>
  (condition?.met ? 100 : 0) + (mark?.old ? 0 : Math.abs(moves?.day ?? 0));

export function Moves() {
  const t = useTranslations('today.moves');
  const { data, error, isPending, refetch } = useWatchlist();
  const shown = data?.items.toSorted((a, b) => urgencyOf(b) - urgencyOf(a)).slice(0, SHOWN);
  return (
    <Part title={t('title')} href="/watchlist" empty={shown?.length === 0 && t('none')}>
      {isPending && <Skeleton className="m-3 h-16" />}
      {error && <ErrorState error={error} onRetry={refetch} className="m-3" />}
      <div className="space-y-1 px-3 py-2 empty:hidden">
        <Outages causes={data?.outagesDetail} />
      </div>
      {shown?.map(({ symbol, condition, mark, moves }) => (
        <div key={symbol} className="flex items-center gap-3 px-3 py-2 text-right">
          <div className="mr-auto flex flex-wrap items-center gap-x-2">
            <SymbolLink symbol={symbol} />
            {condition?.met && <Badge variant="destructive">{t('disproved')}</Badge>}
          </div>
          <div>{mark ? <Mark mark={mark} /> : <span className="text-warning">{t('noPrices')}</span>}</div>
          <div className="w-16 shrink-0">
            <Change value={mark?.old ? null : moves?.day} />
          </div>
        </div>
      ))}
    </Part>
  );
}

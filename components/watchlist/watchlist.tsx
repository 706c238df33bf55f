'use client';

import { Eye, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Change, Mark } from '@/components/symbol/mark';
import { SymbolLink } from '@/components/symbol/symbol-link';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { QueryStatus } from '@/components/ui/query-status';
import { Screen } from '@/components/ui/screen';
import { Outages } from '@/components/widgets/widget-card';
import type { Watched } from '@/lib/finance/watchlist/watchlist';
import { Thesis, WatchActions, WatchDialog } from './thesis';
import { useWatchlist } from './watchlist-api';

const MOVES = ['day', 'week', 'month', 'sinceAdded'] as const;

function Entry({ watch }: { watch: Watched }) {
  const t = useTranslations('holdings');
  return (
    <li className="space-y-2 py-3">
      <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1">
          <SymbolLink symbol={watch.symbol} />
          <p className="truncate text-muted-foreground text-xs">{watch.name}</p>
        </div>
        <div className="text-right">
          {watch.mark ? <Mark mark={watch.mark} /> : <span className="text-warning">{t('causes.no_prices')}</span>}
        </div>
        {watch.moves && (
          <dl className="grid grid-cols-4 gap-2 max-md:order-last max-md:w-full md:w-88 md:text-right">
            {MOVES.map((move) => (
              <div key={move} className="flex flex-col-reverse">
                <dt className="text-muted-foreground text-xs">{t(`watch.moves.${move}`)}</dt>
                <dd>
                  <Change value={watch.moves?.[move]} />
                </dd>
              </div>
            ))}
          </dl>
        )}
        <WatchActions watch={watch} />
      </div>
      <Thesis watch={watch} />
    </li>
  );
}

export function Watchlist() {
  const t = useTranslations('holdings.watch');
  const query = useWatchlist();
  const disprovedFirst = query.data?.items.toSorted((a, b) => Number(!a.condition?.met) - Number(!b.condition?.met));
  return (
    <Screen>
      <PageHeader title={t('title')} description={t('description')}>
        <WatchDialog
          trigger={
            <Button>
              <Plus /> {t('add')}
            </Button>
          }
        />
      </PageHeader>
      <QueryStatus query={query} skeleton="h-32" />
      <Outages causes={query.data?.outagesDetail} />
      {query.data?.items.length === 0 && <EmptyState icon={Eye} title={t('empty')} description={t('emptyHint')} />}
      <ul className="divide-y">
        {disprovedFirst?.map((watch) => (
          <Entry key={watch.symbol} watch={watch} />
        ))}
      </ul>
    </Screen>
  );
}

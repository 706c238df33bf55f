'use client';

import { MessageSquare, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useStored } from '@/components/chat/use-stored';
import { usePortfolio } from '@/components/portfolio/portfolio-api';
import { PositionDialog } from '@/components/portfolio/position-dialog';
import { PositionTable, Unpriced } from '@/components/portfolio/position-table';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import { TitledSection } from '@/components/ui/titled-section';
import { Thesis, WatchActions } from '@/components/watchlist/thesis';
import { WatchDialog } from '@/components/watchlist/watch-dialog';
import { useWatchlist } from '@/components/watchlist/watchlist-api';
import { PriceHistoryWidget } from '@/components/widgets/price-history';
import { PastAnswers } from './past-answers';
import { RANGES, useHistory } from './use-history';

const RANGE_NAMES = Object.keys(RANGES) as (keyof typeof RANGES)[];

const addButton = (label: string) => (
  <Button variant="outline" size="sm">
    <Plus /> {label}
  </Button>
);

function ThesisSection({ symbol }: { symbol: string }) {
  const t = useTranslations('holdings.symbol');
  const { data, error, refetch } = useWatchlist(symbol);
  const [watch] = data?.items ?? [];
  const action = watch ? (
    <WatchActions watch={watch} />
  ) : (
    <WatchDialog symbol={symbol} trigger={addButton(t('watch'))} />
  );
  return (
    <TitledSection title={t('thesis')} aside={data && action}>
      {error && <ErrorState error={error} onRetry={refetch} />}
      {!data && !error && <Skeleton className="h-5" />}
      {watch ? <Thesis watch={watch} /> : data && <p className="text-muted-foreground">{t('notWatched')}</p>}
    </TitledSection>
  );
}

function PositionSection({ symbol }: { symbol: string }) {
  const t = useTranslations('holdings.symbol');
  const { data, error, refetch } = usePortfolio({ symbol });
  return (
    <TitledSection title={t('position')} aside={<PositionDialog symbol={symbol} trigger={addButton(t('hold'))} />}>
      {error && <ErrorState error={error} onRetry={refetch} />}
      {!data && !error && <Skeleton className="h-5" />}
      {data && <PositionTable portfolio={data} weights={false} />}
      {data && <Unpriced portfolio={data} />}
      {data && data.positions.length + data.unpriced.length === 0 && (
        <p className="text-muted-foreground">{t('notHeld')}</p>
      )}
    </TitledSection>
  );
}

export function SymbolPage({ symbol }: { symbol: string }) {
  const t = useTranslations('holdings.symbol');
  const router = useRouter();
  const [, setDraft] = useStored('sessionStorage', 'finbayes-draft-new');
  const [range, setRange] = useQueryState('range', parseAsStringLiteral(RANGE_NAMES).withDefault('1Y'));
  const { data, error, refetch } = useHistory(symbol, range);
  function ask() {
    setDraft((draft) => `${draft} ${symbol} `.trimStart());
    router.push('/');
  }
  const ranges = RANGE_NAMES.map((name) => (
    <Button
      key={name}
      size="sm"
      variant={name === range ? 'outline' : 'ghost'}
      aria-pressed={name === range}
      onClick={() => setRange(name)}
    >
      {t(`ranges.${name}`)}
    </Button>
  ));
  return (
    <Screen>
      <PageHeader title={symbol} description={data?.name}>
        <Button variant="outline" onClick={ask}>
          <MessageSquare /> {t('ask')}
        </Button>
      </PageHeader>
      <TitledSection title={t('price')} aside={<div className="flex">{ranges}</div>}>
        {error && <ErrorState error={error} onRetry={refetch} />}
        {data ? <PriceHistoryWidget output={data} /> : !error && <Skeleton className="h-80" />}
      </TitledSection>
      <ThesisSection symbol={symbol} />
      <PositionSection symbol={symbol} />
      <TitledSection title={t('answers')}>
        <PastAnswers symbol={symbol} name={data?.name} />
      </TitledSection>
    </Screen>
  );
}

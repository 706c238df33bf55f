'use client';

import { MessageSquare, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { useStored } from '@/components/chat/use-stored';
import { usePortfolio } from '@/components/portfolio/portfolio-api';
import { PositionDialog } from '@/components/portfolio/position-dialog';
import { PositionTable, Unpriced } from '@/components/portfolio/position-table';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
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

function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-1.5">
      <div className="flex min-h-7 items-center justify-between gap-3">
        <h2 className="font-medium">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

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
    <Section title={t('thesis')} action={data && action}>
      {error && <ErrorState error={error} onRetry={refetch} />}
      {!data && !error && <Skeleton className="h-5" />}
      {watch ? <Thesis watch={watch} /> : data && <p className="text-muted-foreground">{t('notWatched')}</p>}
    </Section>
  );
}

function PositionSection({ symbol }: { symbol: string }) {
  const t = useTranslations('holdings.symbol');
  const { data, error, refetch } = usePortfolio({ symbol });
  return (
    <Section title={t('position')} action={<PositionDialog symbol={symbol} trigger={addButton(t('hold'))} />}>
      {error && <ErrorState error={error} onRetry={refetch} />}
      {!data && !error && <Skeleton className="h-5" />}
      {data && <PositionTable portfolio={data} weights={false} />}
      {data && <Unpriced portfolio={data} />}
      {data && data.positions.length + data.unpriced.length === 0 && (
        <p className="text-muted-foreground">{t('notHeld')}</p>
      )}
    </Section>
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
    <div className="mx-auto max-w-4xl space-y-5 p-4 md:p-6">
      <PageHeader title={symbol} description={data?.name}>
        <Button variant="outline" onClick={ask}>
          <MessageSquare /> {t('ask')}
        </Button>
      </PageHeader>
      <Section title={t('price')} action={<div className="flex">{ranges}</div>}>
        {error && <ErrorState error={error} onRetry={refetch} />}
        {data ? <PriceHistoryWidget output={data} /> : !error && <Skeleton className="h-80" />}
      </Section>
      <ThesisSection symbol={symbol} />
      <PositionSection symbol={symbol} />
      <Section title={t('answers')}>
        <PastAnswers symbol={symbol} name={data?.name} />
      </Section>
    </div>
  );
}

'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { MessageSquare, Plus } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useFormatter, useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { api, type Json } from '@/components/api';
import { useStored } from '@/components/chat/use-stored';
import { usePortfolio } from '@/components/portfolio/portfolio-api';
import { PositionDialog } from '@/components/portfolio/position-dialog';
import { PositionTable, Unpriced } from '@/components/portfolio/position-table';
import { usePages } from '@/components/queries';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { QueryStatus } from '@/components/ui/query-status';
import { Screen } from '@/components/ui/screen';
import { Skeleton } from '@/components/ui/skeleton';
import { TitledSection } from '@/components/ui/titled-section';
import { Thesis, WatchActions, WatchDialog } from '@/components/watchlist/thesis';
import { useWatchlist } from '@/components/watchlist/watchlist-api';
import { PriceHistoryWidget } from '@/components/widgets/price-history';
import type { PastAnswer } from '@/lib/finance/past-answers';
import type { PriceHistory } from '@/lib/finance/tools/price-history';

const RANGES = { '1M': 31, '6M': 183, '1Y': 365, '5Y': 1826, max: 80_000 };

async function historyOf(symbol: string, from?: string) {
  const { output } = await api<{ output: PriceHistory }>('/api/v1/tools/price_history', { json: { symbol, from } });
  return output;
}

/** Through the tool that the agent reads. A range ends with the data, which for a file or the sample is not today. */
function useHistory(symbol: string, range: keyof typeof RANGES) {
  const year = useQuery({ queryKey: ['history', symbol], queryFn: () => historyOf(symbol) });
  const end = year.data?.last.date;
  const from = end && new Date(Date.parse(end) - RANGES[range] * 86_400_000).toISOString().slice(0, 10);
  const other = useQuery({
    queryKey: ['history', symbol, from ?? ''],
    queryFn: () => historyOf(symbol, from),
    enabled: Boolean(from) && range !== '1Y',
    placeholderData: keepPreviousData,
  });
  return range === '1Y' || !end ? year : other;
}

const MARKUP = /[*#`|]+|-{3,}/g;

function PastAnswers({ symbol, name }: { symbol: string; name?: string }) {
  const t = useTranslations('holdings.symbol');
  const format = useFormatter();
  const path = `/api/v1/symbols/${encodeURIComponent(symbol)}/answers`;
  const { list, items: answers } = usePages<Json<PastAnswer>>(path, { query: { name, limit: 10 }, keepPrevious: true });
  if (list.error || !answers) return <QueryStatus query={list} skeleton="h-16" />;
  if (answers.length === 0) return <p className="text-muted-foreground">{t('noAnswers', { symbol })}</p>;
  return (
    <>
      <ul className="divide-y">
        {answers.map(({ id, sessionId, createdAt, message, answer }) => (
          <li key={id}>
            <Link
              href={`/chat/${sessionId}`}
              prefetch={false}
              className="-mx-2 block rounded-md px-2 py-2 hover:bg-muted/60"
            >
              <span className="flex items-baseline justify-between gap-3">
                <span className="truncate font-medium">{message}</span>
                <span className="whitespace-nowrap text-muted-foreground text-xs">
                  {format.dateTime(new Date(createdAt), { dateStyle: 'medium' })}
                </span>
              </span>
              <span className="wrap-anywhere line-clamp-2 text-muted-foreground">{answer.replace(MARKUP, '')}</span>
            </Link>
          </li>
        ))}
      </ul>
      <ShowMore query={list} />
    </>
  );
}

const RANGE_NAMES = Object.keys(RANGES) as (keyof typeof RANGES)[];

const addButton = (label: string) => (
  <Button variant="outline" size="sm">
    <Plus /> {label}
  </Button>
);

function ThesisSection({ symbol }: { symbol: string }) {
  const t = useTranslations('holdings.symbol');
  const query = useWatchlist(symbol);
  const [watch] = query.data?.items ?? [];
  const action = watch ? (
    <WatchActions watch={watch} />
  ) : (
    <WatchDialog symbol={symbol} trigger={addButton(t('watch'))} />
  );
  return (
    <TitledSection title={t('thesis')} aside={query.data && action}>
      <QueryStatus query={query} skeleton="h-5" />
      {watch ? <Thesis watch={watch} /> : query.data && <p className="text-muted-foreground">{t('notWatched')}</p>}
    </TitledSection>
  );
}

function PositionSection({ symbol }: { symbol: string }) {
  const t = useTranslations('holdings.symbol');
  const query = usePortfolio({ symbol });
  return (
    <TitledSection title={t('position')} aside={<PositionDialog symbol={symbol} trigger={addButton(t('hold'))} />}>
      <QueryStatus query={query} skeleton="h-5" />
      {query.data && <PositionTable portfolio={query.data} weights={false} />}
      {query.data && <Unpriced portfolio={query.data} />}
      {query.data && query.data.positions.length + query.data.unpriced.length === 0 && (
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

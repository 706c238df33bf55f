'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, ListTree, SearchX } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
import type { Run } from '@/lib/log/runs';
import type { Page } from '@/lib/paging';
import { RunFilters, useRunFilters } from './run-filters';
import { RunTable } from './run-table';
import { settle } from './settle';

function NoRuns() {
  const t = useTranslations('traces.list');
  const [filters, setFilters] = useRunFilters();
  if (Object.values(filters).some(Boolean)) {
    return (
      <EmptyState icon={SearchX} title={t('noMatch')} description={t('noMatchHint')}>
        <Button variant="outline" onClick={() => setFilters(null)}>
          {t('clear')}
        </Button>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ListTree} title={t('none')} description={t('noneHint')}>
      <Button asChild>
        <Link href="/">{t('ask')}</Link>
      </Button>
    </EmptyState>
  );
}

function Pager({ next, busy }: { next: string | null; busy: boolean }) {
  const t = useTranslations('traces.list');
  const [{ cursor }, setFilters] = useRunFilters();
  // A cursor leads only to older runs, so the way back is the way that was come.
  const [cameFrom, setCameFrom] = useState(new Map<string | null, string | null>());
  if (!cursor && !next) return null;

  function turnTo(page: string | null) {
    setFilters({ cursor: page }, { history: 'push' });
    document.querySelector('main')?.scrollTo(0, 0);
  }
  function older() {
    setCameFrom(new Map(cameFrom).set(next, cursor));
    turnTo(next);
  }
  return (
    <nav aria-label={t('pages')} className="flex justify-end gap-2">
      <Button variant="outline" size="sm" disabled={!cursor} onClick={() => turnTo(cameFrom.get(cursor) ?? null)}>
        <ChevronLeft />
        {t('newer')}
      </Button>
      <Button variant="outline" size="sm" disabled={!next || busy} onClick={older}>
        {t('older')}
        <ChevronRight />
      </Button>
    </nav>
  );
}

export function RunList() {
  const t = useTranslations('traces');
  const [{ q, status, session, cursor }] = useRunFilters();
  const query = { q: q.trim(), status, sessionId: session, cursor };
  const { data, error, isPending, isPlaceholderData, refetch } = useQuery({
    queryKey: ['traces', 'runs', query],
    async queryFn({ signal }) {
      if (query.q) await settle();
      return api<Page<Run>>('/api/v1/runs', { query, signal });
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data && (state.data.items.every((run) => run.finishedAt || run.status === 'waiting') ? 3000 : 1000),
  });
  return (
    <div className="@container space-y-4 p-4 md:p-6">
      <PageHeader title={t('title')} description={t('list.description')} />
      <RunFilters />
      {error && <ErrorState error={error} onRetry={refetch} />}
      {isPending && [1, 2, 3, 4, 5].map((row) => <Skeleton key={row} className="h-7" />)}
      {data && (data.items.length ? <RunTable runs={data.items} /> : <NoRuns />)}
      {data && <Pager next={data.next} busy={isPlaceholderData} />}
    </div>
  );
}

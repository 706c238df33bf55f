'use client';

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { ScrollText, SearchX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { settle } from '@/components/traces/settle';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { PageHeader } from '@/components/ui/page-header';
import { Skeleton } from '@/components/ui/skeleton';
import type { Page } from '@/lib/paging';
import { AuditFilters, useAuditFilters } from './audit-filters';
import { AuditTable } from './audit-table';
import type { Entry } from './use-wording';

function NoEntries() {
  const t = useTranslations('audit');
  const [filters, setFilters] = useAuditFilters();
  if (!Object.values(filters).some(Boolean)) {
    return <EmptyState icon={ScrollText} title={t('none')} description={t('noneHint')} />;
  }
  return (
    <EmptyState icon={SearchX} title={t('noMatch')}>
      <Button variant="outline" onClick={() => setFilters(null)}>
        {t('clear')}
      </Button>
    </EmptyState>
  );
}

export function AuditLog() {
  const t = useTranslations('audit');
  const [{ q, action, by, run }] = useAuditFilters();
  const query = { q: q.trim(), action, by, runId: run };
  const log = useInfiniteQuery({
    queryKey: ['audit', query],
    async queryFn({ pageParam: cursor, signal }) {
      if (query.q) await settle();
      return api<Page<Entry>>('/api/v1/audit', { query: { ...query, cursor }, signal });
    },
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const entries = log.data?.pages.flatMap(({ items }) => items);
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} />
      <AuditFilters />
      {log.isPending && [1, 2, 3, 4, 5].map((row) => <Skeleton key={row} className="h-7" />)}
      {entries && (entries.length ? <AuditTable entries={entries} /> : <NoEntries />)}
      {log.error && <ErrorState error={log.error} onRetry={log.refetch} />}
      <ShowMore query={log} />
    </>
  );
}

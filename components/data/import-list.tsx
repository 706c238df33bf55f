'use client';

import { useInfiniteQuery } from '@tanstack/react-query';
import { Database } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { Skeleton } from '@/components/ui/skeleton';
import { Table, TableHead, TableRow } from '@/components/ui/table';
import { TitledSection } from '@/components/ui/titled-section';
import type { Page } from '@/lib/paging';
import { ImportRow } from './import-row';
import { IMPORTS, useImportsChange, type Version } from './imports-api';

type Change = { id: string; method: 'PATCH' | 'DELETE'; json?: { active: boolean } };

export function ImportList() {
  const t = useTranslations('data.list');
  const list = useInfiniteQuery({
    queryKey: [IMPORTS],
    queryFn: ({ pageParam }) => api<Page<Version>>(IMPORTS, { query: { cursor: pageParam } }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
  });
  const change = useImportsChange(({ id, ...options }: Change) => api(`${IMPORTS}/${id}`, options));
  const versions = list.data?.pages.flatMap(({ items }) => items);
  return (
    <TitledSection title={t('title')}>
      {list.error && <ErrorState error={list.error} onRetry={list.refetch} />}
      {change.error && <ErrorState error={change.error} />}
      {list.isPending && <Skeleton className="h-24" />}
      {versions?.length === 0 && <EmptyState icon={Database} title={t('empty')} description={t('emptyHint')} />}
      {versions && versions.length > 0 && (
        <Table>
          <thead>
            <TableRow>
              <TableHead>{t('symbol')}</TableHead>
              <TableHead className="max-sm:px-0">{t('range')}</TableHead>
              <TableHead className="text-right max-sm:hidden">{t('count')}</TableHead>
              <TableHead className="max-lg:hidden">{t('created')}</TableHead>
              <TableHead>{t('active')}</TableHead>
              <TableHead>
                <span className="sr-only">{t('actions')}</span>
              </TableHead>
            </TableRow>
          </thead>
          <tbody>
            {versions.map((version) => (
              <ImportRow
                key={version.id}
                version={version}
                onSwitch={(active) => change.mutate({ id: version.id, method: 'PATCH', json: { active } })}
                onDelete={() => change.mutate({ id: version.id, method: 'DELETE' })}
              />
            ))}
          </tbody>
        </Table>
      )}
      <ShowMore query={list} />
    </TitledSection>
  );
}

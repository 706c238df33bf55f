'use client';

import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useParams } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { Input } from '@/components/ui/input';
import { Skeleton } from '@/components/ui/skeleton';
import { outlineQuery, sessionsQuery } from './queries';
import { SessionRow } from './session-row';

export function SessionList() {
  const t = useTranslations('chat.sessions');
  const { id = '' } = useParams<{ id?: string }>();
  const [search, setSearch] = useState('');
  const { data, error, isPending, hasNextPage, fetchNextPage, isFetchingNextPage, refetch } = useInfiniteQuery(
    sessionsQuery(search.trim()),
  );
  // The list names a chat by one of its versions, and another may be the one that is open.
  const openVersions = useQuery({ ...outlineQuery(id), enabled: false }).data?.versions ?? [id];
  const sessions = data?.pages.flatMap((page) => page.items);
  return (
    <>
      <div className="relative mx-2 mt-4 mb-1">
        <Search className="pointer-events-none absolute top-2 left-2 text-muted-foreground" />
        <Input
          type="search"
          autoComplete="off"
          aria-label={t('search')}
          placeholder={t('search')}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          className="border-border pl-8"
        />
      </div>
      <div className="min-h-0 flex-1 space-y-1 overflow-y-auto px-2 py-1">
        {isPending && <Skeleton className="m-2" />}
        {error && <ErrorState error={error} onRetry={refetch} className="flex-col items-start text-xs" />}
        {sessions?.length === 0 && <p className="p-2 text-muted-foreground">{t(search.trim() ? 'noMatch' : 'none')}</p>}
        <ul aria-label={t('list')} className="space-y-px">
          {sessions?.map((session) => (
            <SessionRow key={session.id} session={session} current={openVersions.includes(session.id)} />
          ))}
        </ul>
        {hasNextPage && (
          <Button
            variant="ghost"
            size="sm"
            className="w-full"
            disabled={isFetchingNextPage}
            onClick={() => fetchNextPage()}
          >
            {t('more')}
          </Button>
        )}
      </div>
    </>
  );
}

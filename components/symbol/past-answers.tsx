import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import { api, type Json } from '@/components/api';
import { ErrorState } from '@/components/ui/error-state';
import { ShowMore } from '@/components/ui/list-end';
import { Skeleton } from '@/components/ui/skeleton';
import type { PastAnswer } from '@/lib/finance/past-answers';
import type { Page } from '@/lib/paging';

const MARKUP = /[*#`|]+|-{3,}/g;

export function PastAnswers({ symbol, name }: { symbol: string; name?: string }) {
  const t = useTranslations('holdings.symbol');
  const format = useFormatter();
  const path = `/api/v1/symbols/${encodeURIComponent(symbol)}/answers`;
  const list = useInfiniteQuery({
    queryKey: [path, name],
    queryFn: ({ pageParam: cursor }) => api<Page<Json<PastAnswer>>>(path, { query: { name, cursor, limit: 10 } }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  const { data, error, refetch } = list;
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Skeleton className="h-16" />;
  const answers = data.pages.flatMap(({ items }) => items);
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

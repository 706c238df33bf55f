import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { Button } from './button';
import { ErrorState } from './error-state';
import { Skeleton } from './skeleton';

export function ShowMore({ query }: { query: UseInfiniteQueryResult }) {
  const t = useTranslations('ui');
  if (!query.hasNextPage) return null;
  return (
    <Button
      variant="outline"
      className="mx-auto flex"
      disabled={query.isFetchingNextPage}
      onClick={() => query.fetchNextPage()}
    >
      {t('more')}
    </Button>
  );
}

/** What stands below a paged list: that it loads, why it failed, or the way to more. */
export function ListEnd({ query }: { query: UseInfiniteQueryResult }) {
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return query.isPending ? <Skeleton className="h-32" /> : <ShowMore query={query} />;
}

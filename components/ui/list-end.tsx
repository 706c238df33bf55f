import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { Button } from './button';
import { QueryStatus } from './query-status';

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
  return query.isSuccess ? <ShowMore query={query} /> : <QueryStatus query={query} skeleton="h-32" />;
}

import type { UseQueryResult } from '@tanstack/react-query';
import { ErrorState } from './error-state';
import { Skeleton } from './skeleton';

type Props = { query: Pick<UseQueryResult, 'error' | 'isPending'> & { refetch(): unknown }; skeleton: string };

/** Why a query failed, or a skeleton with the classes given while it first loads. */
export function QueryStatus({ query, skeleton }: Props) {
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return query.isPending && <Skeleton className={skeleton} />;
}

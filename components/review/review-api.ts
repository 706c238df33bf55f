import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { api, type Json } from '@/components/api';
import type { Page } from '@/lib/paging';
import type { Inbox } from '@/lib/review/proposals';

export const PROPOSALS = '/api/v1/proposals';
export const ROUNDS = '/api/v1/reviews';

type Answer<Name extends keyof Inbox> = Json<Awaited<ReturnType<Inbox[Name]>>>;

export type Proposal = Answer<'find'>;
export type Effect = Answer<'effect'>;

export const proposalUrl = ({ id, status }: { id: string; status?: Proposal['status'] }) =>
  `/reviews?${new URLSearchParams({ status: status ?? 'all', id })}`;

export const roundUrl = (id: string) => `/reviews/rounds/${id}`;

/** How many proposals wait, and which of the user's facts and skills came from one. */
export const useSummary = () =>
  useQuery({
    queryKey: [PROPOSALS, 'summary'],
    queryFn: () => api<Answer<'summary'>>(`${PROPOSALS}/summary`),
    refetchInterval: 30_000,
  }).data;

export function usePages<Item>(path: string, status: string | null, refetchInterval: number) {
  const query = useInfiniteQuery({
    queryKey: [path, 'list', status],
    queryFn: ({ pageParam: cursor, signal }) => api<Page<Item>>(path, { query: { status, cursor }, signal }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    refetchInterval,
    gcTime: 0,
  });
  return { query, items: query.data?.pages.flatMap(({ items }) => items) };
}

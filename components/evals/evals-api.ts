import { useInfiniteQuery } from '@tanstack/react-query';
import { api, type Json } from '@/components/api';
import type { Report } from '@/lib/evals/experiments/report';
import type { Page } from '@/lib/paging';

export const CASES = '/api/v1/evals/cases';
export const EXPERIMENTS = '/api/v1/evals/experiments';
export const FEEDBACK = '/api/v1/evals/feedback';
export const POLL_MS = 1500;

export type Experiment = Json<Report>;
export type Summary = Omit<Experiment, 'results'>;

export const caseUrl = (id: string) => `/evals/cases/${id}`;
export const experimentUrl = (id: string) => `/evals/experiments/${id}`;

export function useExperiments(proposalId?: string) {
  const list = useInfiniteQuery({
    queryKey: [EXPERIMENTS, { proposalId }],
    queryFn: ({ pageParam: cursor }) => api<Page<Summary>>(EXPERIMENTS, { query: { proposalId, cursor, limit: 10 } }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ items }) => items.some(({ status }) => status === 'running')) && POLL_MS,
  });
  return { list, experiments: list.data?.pages.flatMap(({ items }) => items) };
}

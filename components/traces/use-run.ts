import { useQuery } from '@tanstack/react-query';
import { ApiError, api } from '@/components/api';
import type { Run } from '@/lib/log/runs';

export const isGone = (error: Error | null): boolean => error instanceof ApiError && error.status === 404;

/** Read again until the run has ended. */
export const useRun = (runId: string) =>
  useQuery({
    queryKey: ['traces', 'run', runId],
    queryFn: ({ signal }) => api<Run>(`/api/v1/runs/${runId}`, { signal }),
    refetchInterval: ({ state }) => (state.data?.finishedAt === null && !isGone(state.error) ? 1000 : false),
  });

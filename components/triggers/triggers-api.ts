import { useMutation, useQueryClient } from '@tanstack/react-query';
import { api, type Json } from '@/components/api';
import { useApi } from '@/components/queries';
import type { Page } from '@/lib/base/paging';
import type { Trigger as Stored } from '@/lib/triggers/read';
import type { Result as StoredResult } from '@/lib/triggers/results';

export const TRIGGERS = '/api/v1/triggers';
export const INBOX = '/api/v1/inbox';

export type Trigger = Json<Stored>;
export type Result = Json<StoredResult>;
export type WithSecret = Trigger & { secret?: string };

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const useTriggers = () => useApi<Page<Trigger>>(TRIGGERS, { query: { limit: 500 }, refetchInterval: 15_000 });

export const useDestinations = () =>
  useApi<Page<{ id: string; name: string }>>(`${TRIGGERS}/destinations`).data?.items ?? [];

/** The newest unread results, and how many there are. */
export const useUnread = () =>
  useApi<Page<Result> & { unread: number }>(INBOX, {
    queryKey: [INBOX, 'unread'],
    query: { status: 'unread', limit: 5 },
    refetchInterval: 15_000,
  }).data;

type Change = { path: string; method?: string; json?: object };

/** Any change to a trigger or a result, after which every list of them is read again. */
export function useChange<Answer = WithSecret>() {
  const client = useQueryClient();
  const isOurs = (path: string) => path.startsWith(TRIGGERS) || path.startsWith(INBOX);
  return useMutation({
    mutationFn: ({ path, method = 'POST', json }: Change) => api<Answer>(path, { method, json }),
    onSuccess(_answer, { path, method }) {
      // What was deleted has no history left to ask for.
      const isStale = (key: string) => isOurs(key) && !(method === 'DELETE' && key.startsWith(path));
      return client.invalidateQueries({ predicate: ({ queryKey }) => isStale(String(queryKey[0])) });
    },
  });
}

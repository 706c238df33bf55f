import {
  keepPreviousData,
  type QueryKey,
  type UseQueryOptions,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import { settle } from '@/components/traces/settle';
import type { Page } from '@/lib/base/paging';
import { api, type Query } from './api';

type ReadOptions<Result> = Partial<UseQueryOptions<Result>> & { query?: Query };

/** Reads one of our routes. Its key is the path and the query, unless `queryKey` files it under another path. */
export function useApi<Result>(path: string, { query, ...options }: ReadOptions<Result> = {}) {
  return useQuery({
    queryKey: query ? [path, query] : [path],
    queryFn: () => api<Result>(path, { query }),
    ...options,
  });
}

type ListOptions<Item> = {
  query?: Query;
  queryKey?: QueryKey;
  /** How many milliseconds until the list is read again, if ever. */
  pollMs?: (items: Item[]) => number | false;
  /** The list stays on show while the next query loads. */
  keepPrevious?: boolean;
  gcTime?: number;
};

/** Reads a paged list. A search, which is `query.q`, waits for the typing to pause. */
export function usePages<Item>(path: string, options: ListOptions<Item> = {}) {
  const { query, queryKey = [path, 'list', query], pollMs, keepPrevious, ...cache } = options;
  const list = useInfiniteQuery({
    queryKey,
    async queryFn({ pageParam: cursor, signal }) {
      if (query?.q) await settle();
      return api<Page<Item>>(path, { query: { ...query, cursor }, signal });
    },
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    refetchInterval: ({ state }) => pollMs?.(state.data?.pages.flatMap(({ items }) => items) ?? []),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...cache,
  });
  return { list, items: list.data?.pages.flatMap(({ items }) => items) };
}

/** A change that stays pending until all that was read under `path` has been read again. */
export function useChangeOf<Input = void, Result = unknown>(path: string, change: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: change, onSettled: () => client.invalidateQueries({ queryKey: [path] }) });
}

/** `api` for a dialog, which has a pending state of its own. It ends when what was read under `path` shows the change. */
export function useWrite(path: string) {
  const client = useQueryClient();
  return async (...request: Parameters<typeof api>) => {
    await api(...request);
    await client.invalidateQueries({ queryKey: [path] });
  };
}

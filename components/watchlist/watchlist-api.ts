import { useQueryClient } from '@tanstack/react-query';
import { api } from '@/components/api';
import { useApi } from '@/components/queries';
import type { Problem } from '@/i18n/problem';
import type { WatchChange, Watched } from '@/lib/finance/watchlist/watchlist';
import type { Page } from '@/lib/paging';

const WATCHLIST = '/api/v1/watchlist';

export const useWatchlist = (symbol?: string) =>
  useApi<Page<Watched> & { outagesDetail?: Problem[] }>(WATCHLIST, { query: { symbol } });

export function useAddWatch() {
  const client = useQueryClient();
  return async (symbol: string, change: WatchChange) => {
    await api(WATCHLIST, { json: { symbol, ...change } });
    await client.invalidateQueries({ queryKey: [WATCHLIST] });
  };
}

/** Saves a change, or with none takes the symbol off the list. */
export function useEditWatch() {
  const client = useQueryClient();
  return async (symbol: string, json?: WatchChange) => {
    await api(`${WATCHLIST}/${encodeURIComponent(symbol)}`, { method: json ? 'PUT' : 'DELETE', json });
    await client.invalidateQueries({ queryKey: [WATCHLIST] });
  };
}

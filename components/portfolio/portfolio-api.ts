import { keepPreviousData, useQueryClient } from '@tanstack/react-query';
import { api } from '@/components/api';
import { useApi } from '@/components/queries';
import type { Portfolio } from '@/lib/finance/portfolio/valuation';

export const PORTFOLIO = '/api/v1/portfolio';

export const usePortfolio = (query: { currency?: string; account?: string; symbol?: string }) =>
  useApi<Portfolio>(PORTFOLIO, { query, placeholderData: keepPreviousData });

/** Makes a request that changes the positions, and ends when the page shows the change. */
export function usePositionsChange() {
  const client = useQueryClient();
  return async (...request: Parameters<typeof api>) => {
    await api(...request);
    await client.invalidateQueries({ queryKey: [PORTFOLIO] });
  };
}

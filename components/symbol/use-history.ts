import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '@/components/api';
import type { PriceHistory } from '@/lib/finance/tools/price-history';

export const RANGES = { '1M': 31, '6M': 183, '1Y': 365, '5Y': 1826, max: 80_000 };

async function historyOf(symbol: string, from?: string) {
  const { output } = await api<{ output: PriceHistory }>('/api/v1/tools/price_history', { json: { symbol, from } });
  return output;
}

/** Through the tool that the agent reads. A range ends with the data, which for a file or the sample is not today. */
export function useHistory(symbol: string, range: keyof typeof RANGES) {
  const year = useQuery({ queryKey: ['history', symbol], queryFn: () => historyOf(symbol) });
  const end = year.data?.last.date;
  const from = end && new Date(Date.parse(end) - RANGES[range] * 86_400_000).toISOString().slice(0, 10);
  const other = useQuery({
    queryKey: ['history', symbol, from ?? ''],
    queryFn: () => historyOf(symbol, from),
    enabled: Boolean(from) && range !== '1Y',
    placeholderData: keepPreviousData,
  });
  return range === '1Y' || !end ? year : other;
}

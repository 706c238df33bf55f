import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import type { Overview } from '@/lib/traces/dashboard/overview';
import type { Range, Split } from '@/lib/traces/dashboard/ranges';

export const useOverview = (query: { range: Range; by?: Split | null; user?: string | null }, enabled = true) =>
  useQuery({
    queryKey: ['overview', query],
    queryFn: ({ signal }) => api<Overview>('/api/v1/overview', { query, signal }),
    placeholderData: keepPreviousData,
    refetchInterval: 10_000,
    enabled,
  });

/** Gives the words for a filter's value. Names that are the same in code, such as a model's, stay as they are. */
export function useValueNames(users: Overview['users'] = []) {
  const t = useTranslations('overview.value');
  return (name: string, value: string): string => {
    const key = `${name}.${value}` as Parameters<typeof t>[0];
    if (/^\w+$/.test(value) && !(value in Object.prototype) && t.has(key)) return t(key);
    return (name === 'user' && users.find(({ id }) => id === value)?.name) || value;
  };
}

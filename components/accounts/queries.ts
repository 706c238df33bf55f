import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { useFormatter } from 'next-intl';
import { api, type Json } from '@/components/api';
import type { ListedUser } from '@/lib/access/users';
import type { Settings } from '@/lib/settings';

export const [USERS, TOKENS, ME] = ['/api/v1/users', '/api/v1/tokens', '/api/v1/me'];

export type Person = Json<ListedUser>;

export type Defaults = Settings['userLimits'];

export const useMe = () => useQuery({ queryKey: [ME], queryFn: () => api<Person & { defaults: Defaults }>(ME) });

/** Stays pending until the list at `path` shows the change. */
export function useChangeOf<Input, Result>(path: string, change: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: change, onSuccess: () => client.invalidateQueries({ queryKey: [path] }) });
}

export function useDollars() {
  const format = useFormatter();
  return (amount: number) => format.number(amount, { style: 'currency', currency: 'USD' });
}

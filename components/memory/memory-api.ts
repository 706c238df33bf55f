import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Json } from '@/components/api';
import type { Memory } from '@/lib/agent/memory/memory';

export const MEMORIES = '/api/v1/memories';

export type Held = Json<Awaited<ReturnType<Memory['list']>>>;
export type Fact = Held['items'][number];
export type Outcome = Awaited<ReturnType<Memory['change']>>;

/** A change to the memory, which stays pending until the lists show it. */
export function useMemoryChange<Input = void>(mutationFn: (input: Input) => Promise<Outcome>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey: [MEMORIES] }) });
}

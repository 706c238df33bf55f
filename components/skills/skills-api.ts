import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { Json } from '@/components/api';
import type { Skills } from '@/lib/agent/skills/skills';

export const SKILLS = '/api/v1/skills';

export type Summary = Awaited<ReturnType<Skills['list']>>[number];
export type Detail = Json<Awaited<ReturnType<Skills['read']>>>;

/** A change to the skills, which stays pending until the page shows it. */
export function useSkillChange<Input = void>(mutationFn: (input: Input) => Promise<Summary>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => client.invalidateQueries({ queryKey: [SKILLS] }) });
}

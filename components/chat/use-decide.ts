import { useMutation, useQueryClient } from '@tanstack/react-query';
import { ApiError, api } from '@/components/api';
import type { Asked } from '@/lib/chat/calls';
import { SESSIONS } from './queries';
import { useStored } from './use-stored';

/** One approval's form. Its outcome comes by the run's stream, whichever tab decided. */
export function useDecide({ id, revision }: Asked) {
  const queryClient = useQueryClient();
  const [draft, setDraft] = useStored('sessionStorage', `finbayes-note-${id}`);
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: (choice: { decision: 'approve' | 'reject' | 'revise'; note?: string }) =>
      api(`/api/v1/approvals/${id}`, { json: { ...choice, revision } }),
    onSettled: () => void queryClient.invalidateQueries({ queryKey: SESSIONS }),
  });
  const tooLate = error instanceof ApiError && error.status === 409;
  return {
    draft,
    setDraft,
    decide: mutate,
    locked: isPending || isSuccess || tooLate,
    tooLate,
    error: tooLate ? null : error,
  };
}

export type Deciding = ReturnType<typeof useDecide>;

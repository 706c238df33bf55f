import { useMutation, useQueryClient } from '@tanstack/react-query';
import { api } from '@/components/api';
import { SESSIONS } from './queries';

export function useStop() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (runId: string) => api(`/api/v1/runs/${runId}/cancel`, { method: 'POST' }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: SESSIONS }),
  });
}

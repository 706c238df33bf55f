import { useMutation } from '@tanstack/react-query';
import { request } from '@/components/api';

export const useSignOut = () =>
  useMutation({
    mutationFn: () => request('/api/sign-out', { method: 'POST' }),
    onSuccess: () => location.assign('/sign-in'),
  });

import { useMutation } from '@tanstack/react-query';
import { api } from '@/components/api';
import { setStorageUser } from '@/components/storage';
import { discardUnsaved, useMayLeave } from '@/components/unsaved';

export function useSignOut() {
  const mayLeave = useMayLeave();
  return useMutation({
    async mutationFn() {
      if (!mayLeave()) return;
      await api('/api/sign-out', { method: 'POST' });
      discardUnsaved();
      setStorageUser('');
      location.replace('/sign-in');
    },
  });
}

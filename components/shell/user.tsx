'use client';

import { useMutation } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import { api } from '@/components/api';
import { clearTab, hasUserChanged, setStorageUser } from '@/components/storage';
import { discardUnsaved, useMayLeave } from '@/components/unsaved';
import type { User } from '@/lib/auth/access';

type Shown = Pick<User, 'id' | 'name' | 'role'>;

const UserContext = createContext<Shown>({ id: '', name: '', role: 'member' });

export function UserProvider({ user, children }: { user: Shown; children: ReactNode }) {
  // Not in an effect, since the children read the storage before one would run.
  useState(() => typeof window !== 'undefined' && setStorageUser(user.id));

  // Another tab, or a page that Back brings out of the browser's cache, still holds the last user's data in memory.
  useEffect(() => {
    function leaveIfStale() {
      if (!hasUserChanged(user.id)) return;
      document.body.hidden = true;
      discardUnsaved();
      clearTab();
      location.replace('/');
    }
    const mounted = new AbortController();
    for (const type of ['storage', 'pageshow']) addEventListener(type, leaveIfStale, { signal: mounted.signal });
    return () => mounted.abort();
  }, [user.id]);

  return <UserContext value={user}>{children}</UserContext>;
}

/** Who is signed in. It only decides what is shown: the routes decide what is allowed. */
export const useUser = () => use(UserContext);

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

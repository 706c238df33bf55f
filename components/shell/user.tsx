'use client';

import { createContext, type ReactNode, use } from 'react';
import type { User } from '@/lib/access/access';

type Shown = Pick<User, 'id' | 'name' | 'role'>;

const UserContext = createContext<Shown>({ id: '', name: '', role: 'member' });

export const UserProvider = ({ user, children }: { user: Shown; children: ReactNode }) => (
  <UserContext value={user}>{children}</UserContext>
);

/** Who is signed in. It only decides what is shown: the routes decide what is allowed. */
export const useUser = () => use(UserContext);

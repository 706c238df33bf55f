import { changeUser, userChange, userParams } from '@/lib/access/users';
import { route } from '@/lib/http/route';

/** Changes a user's role or limits, or disables them. */
export const PATCH = route({ params: userParams, body: userChange, role: 'admin' }, ({ runtime, user, params, body }) =>
  changeUser(runtime.db, user.id, params.id, body),
);

import { inviteAgain, userParams } from '@/lib/access/users';
import { route } from '@/lib/http/route';

/** Makes a new link at which a user sets a password. */
export const POST = route({ params: userParams, role: 'admin' }, ({ runtime, user, params }) =>
  inviteAgain(runtime.db, user.id, params.id),
);

import { invitation, inviteUser, listUsers } from '@/lib/access/users';
import { route } from '@/lib/http/route';

/** Lists the users. */
export const GET = route({ role: 'admin' }, ({ runtime }) => listUsers(runtime.db));

/** Invites a user. */
export const POST = route({ body: invitation, role: 'admin', status: 201 }, ({ runtime, user, body }) =>
  inviteUser(runtime.db, user.id, body),
);

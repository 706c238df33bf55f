import { invitation, inviteUser, listUsers } from '@/lib/auth/users';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists the users.', role: 'admin' }, ({ runtime }) => listUsers(runtime.db));

export const POST = route(
  { summary: 'Invites a user.', body: invitation, role: 'admin', status: 201 },
  ({ runtime, user, body }) => inviteUser(runtime.db, user.id, body),
);

import { inviteAgain, userParams } from '@/lib/auth/users';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Makes a new link at which a user sets a password.', params: userParams, role: 'admin' },
  ({ runtime, user, params }) => inviteAgain(runtime.db, user.id, params.id),
);

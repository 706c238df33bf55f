import { findUser } from '@/lib/access/users';
import { route } from '@/lib/http/route';

/** Says who you are, with your limits and today's spending. */
export const GET = route({}, async ({ runtime, user }) => ({
  ...(await findUser(runtime.db, user.id)),
  defaults: runtime.settings.userLimits,
}));

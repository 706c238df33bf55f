import { findUser } from '@/lib/access/users';
import { route } from '@/lib/http/route';

export const GET = route({}, async ({ runtime, user }) => ({
  ...(await findUser(runtime.db, user.id)),
  defaults: runtime.settings.userLimits,
}));

import { changeUser, userChange, userParams } from '@/lib/auth/users';
import { route } from '@/lib/http/route';

export const PATCH = route(
  {
    summary: "Changes a user's role or limits, or disables them.",
    params: userParams,
    body: userChange,
    role: 'admin',
  },
  async ({ runtime, user, params, body }) => {
    const changed = await changeUser(runtime.db, user.id, params.id, body);
    // Their triggers and messages were passed over while they were disabled.
    if (body.disabled === false) await runtime.queue.recover();
    return changed;
  },
);

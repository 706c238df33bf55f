import { passwordChange } from '@/lib/access/access';
import { route } from '@/lib/http/route';

/** Changes your password, and signs your other browsers out. */
export const PUT = route({ body: passwordChange }, async ({ runtime, user, body, request }) =>
  Response.json({}, { headers: await runtime.access.changePassword(user, body, request.headers) }),
);

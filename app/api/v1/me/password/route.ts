import { passwordChange } from '@/lib/auth/access';
import { route } from '@/lib/http/route';

export const PUT = route(
  { summary: 'Changes your password, and signs your other browsers out.', body: passwordChange },
  async ({ runtime, user, body, request }) =>
    Response.json({}, { headers: await runtime.access.changePassword(user, body, request.headers) }),
);

import { credentials } from '@/lib/auth/access';
import { openRoute } from '@/lib/http/route';

export const POST = openRoute({ body: credentials }, async ({ runtime, body, request }) =>
  Response.json({}, { headers: await runtime.access.signIn(body, request.headers) }),
);

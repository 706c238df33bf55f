import { route } from '@/lib/http/route';

export const POST = route({}, async ({ runtime, request }) =>
  Response.json({}, { headers: await runtime.access.signOut(request.headers) }),
);

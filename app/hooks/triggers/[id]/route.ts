import { z } from 'zod';
import { bytes } from '@/lib/http/body';
import { openRoute } from '@/lib/http/route';

/** The signature stands in for a sign-in. Without one, any id is a 401. */
export const POST = openRoute(
  { params: z.object({ id: z.string() }), body: bytes, megabytes: 1, status: 202 },
  ({ params, body, request, runtime }) => runtime.triggers.receive(params.id, request.headers, body),
);

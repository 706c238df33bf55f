import { z } from 'zod';
import { readBytes } from '@/lib/http/body';
import { openRoute } from '@/lib/http/route';

/** The signature stands in for a sign-in. Without one, any id is a 401. */
export const POST = openRoute(
  { params: z.object({ id: z.string() }), status: 202 },
  async ({ params, request, runtime }) =>
    runtime.triggers.receive(params.id, request.headers, await readBytes(request, 1)),
);

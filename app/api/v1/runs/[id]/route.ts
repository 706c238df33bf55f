import { z } from 'zod';
import { ownerSeenBy } from '@/lib/access/visible';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { awaitRun, presentRun } from '@/lib/log/runs';

const query = z.object({ wait: z.coerce.number().min(0).max(60).default(0) });

/** Gives a run, waiting up to `wait` seconds for it to end. */
export const GET = route({ params: idParams, query }, async ({ runtime, user, params, query, request }) =>
  presentRun(await awaitRun(runtime, ownerSeenBy(user), params.id, query.wait, request.signal)),
);

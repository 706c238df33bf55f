import { z } from 'zod';
import { route } from '@/lib/http/route';
import { awaitRun, presentRun, runParams } from '@/lib/log/runs';

const query = z.object({ wait: z.coerce.number().min(0).max(60).default(0) });

export const GET = route({ params: runParams, query }, async ({ runtime, user, params, query, request }) =>
  presentRun(await awaitRun(runtime, user.id, params.id, query.wait, request.signal)),
);

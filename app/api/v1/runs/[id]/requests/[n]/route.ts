import { z } from 'zod';
import { rebuildRequest } from '@/lib/agent/context/requests';
import { ownerSeenBy } from '@/lib/base/visibility';
import { idParams, route } from '@/lib/http/route';
import { findRun } from '@/lib/log/runs';

const params = idParams.extend({ n: z.coerce.number().pipe(z.int32().positive()) });

export const GET = route(
  { summary: "Rebuilds a run's n-th model request.", params },
  async ({ runtime, user, params }) =>
    rebuildRequest(runtime.db, await findRun(runtime.db, ownerSeenBy(user), params.id), params.n),
);

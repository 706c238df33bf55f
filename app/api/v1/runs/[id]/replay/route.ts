import { ownerSeenBy } from '@/lib/base/visibility';
import { idParams, route } from '@/lib/http/route';
import { findRun } from '@/lib/log/runs';

export const GET = route(
  { summary: "Says where today's code would differ from a run's record.", params: idParams },
  async ({ runtime, user, params }) => runtime.replay(await findRun(runtime.db, ownerSeenBy(user), params.id)),
);

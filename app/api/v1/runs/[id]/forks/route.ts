import { ownerSeenBy } from '@/lib/access/visible';
import { route } from '@/lib/http/route';
import { findRun, listForks, runParams } from '@/lib/log/runs';

/** Lists the last forks of a run. */
export const GET = route({ params: runParams }, async ({ runtime, user, params }) =>
  listForks(runtime.db, await findRun(runtime.db, ownerSeenBy(user), params.id)),
);

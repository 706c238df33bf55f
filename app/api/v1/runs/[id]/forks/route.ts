import { ownerSeenBy } from '@/lib/base/visibility';
import { idParams, route } from '@/lib/http/route';
import { findRun, listForks } from '@/lib/log/runs';

export const GET = route(
  { summary: 'Lists the last forks of a run.', params: idParams },
  async ({ runtime, user, params }) => listForks(runtime.db, await findRun(runtime.db, ownerSeenBy(user), params.id)),
);

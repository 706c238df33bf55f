import { ownerSeenBy } from '@/lib/base/visibility';
import { idParams, route } from '@/lib/http/route';
import { findRun } from '@/lib/log/runs';
import { cancelRun } from '@/lib/sessions/cancel';

export const POST = route(
  { summary: 'Stops a run and its children.', params: idParams, status: 202 },
  async ({ runtime, user, params }) => cancelRun(runtime, await findRun(runtime.db, ownerSeenBy(user), params.id)),
);

import { ownerSeenBy } from '@/lib/base/visibility';
import { idParams, route } from '@/lib/http/route';
import { awaitRun, presentRun, waiting } from '@/lib/log/runs';

export const GET = route(
  { summary: 'Gives a run, waiting up to `wait` seconds for it to end.', params: idParams, query: waiting },
  async ({ runtime, user, params, query, request }) =>
    presentRun(await awaitRun(runtime, ownerSeenBy(user), params.id, query.wait, request.signal)),
);

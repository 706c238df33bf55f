import { ownerSeenBy } from '@/lib/base/visibility';
import { streamAnswer } from '@/lib/chat/stream';
import { idParams, route } from '@/lib/http/route';
import { followRun } from '@/lib/log/follow';
import { findRun } from '@/lib/log/runs';

export const GET = route({ params: idParams }, async ({ runtime, user, params, request }) => {
  const run = await findRun(runtime.db, ownerSeenBy(user), params.id);
  return streamAnswer(run.id, followRun(runtime, run, { signal: request.signal }));
});

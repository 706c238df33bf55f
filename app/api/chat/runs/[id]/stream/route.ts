import { ownerSeenBy } from '@/lib/access/visible';
import { streamAnswer } from '@/lib/chat/stream';
import { route } from '@/lib/http/route';
import { followRun } from '@/lib/log/follow';
import { findRun, runParams } from '@/lib/log/runs';

export const GET = route({ params: runParams }, async ({ runtime, user, params, request }) => {
  const run = await findRun(runtime.db, ownerSeenBy(user), params.id);
  return streamAnswer(run.id, followRun(runtime, run, { signal: request.signal }));
});

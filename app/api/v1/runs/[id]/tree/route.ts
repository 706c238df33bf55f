import { ownerSeenBy } from '@/lib/access/visible';
import { route } from '@/lib/http/route';
import { findRun, runParams } from '@/lib/log/runs';
import { readTree } from '@/lib/log/tree';

/** Lists every run in a run's tree. */
export const GET = route({ params: runParams }, async ({ runtime, user, params }) => {
  const { rootId } = await findRun(runtime.db, ownerSeenBy(user), params.id);
  return { items: await readTree(runtime.db, rootId), next: null };
});

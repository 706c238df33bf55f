import { ownerSeenBy } from '@/lib/base/visibility';
import { idParams, route } from '@/lib/http/route';
import { findRun } from '@/lib/log/runs';
import { readTree } from '@/lib/log/tree';

export const GET = route(
  { summary: "Lists every run in a run's tree.", params: idParams },
  async ({ runtime, user, params }) => {
    const { rootId } = await findRun(runtime.db, ownerSeenBy(user), params.id);
    return { items: await readTree(runtime.db, rootId), next: null };
  },
);

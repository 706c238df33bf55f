import { runFilter } from '@/lib/dashboard/filter';
import { groupRuns } from '@/lib/dashboard/session-groups';
import { route } from '@/lib/http/route';

/** Lists runs grouped by session. */
export const GET = route({ query: runFilter }, ({ runtime, user, query }) => groupRuns(runtime.db, user, query));

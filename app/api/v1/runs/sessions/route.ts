import { route } from '@/lib/http/route';
import { runFilter } from '@/lib/traces/dashboard/filter';
import { groupRuns } from '@/lib/traces/dashboard/list-runs';

export const GET = route({ summary: 'Lists runs grouped by session.', query: runFilter }, ({ runtime, user, query }) =>
  groupRuns(runtime.db, user, query),
);

import { runFilter } from '@/lib/dashboard/filter';
import { groupRuns } from '@/lib/dashboard/list-runs';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists runs grouped by session.', query: runFilter }, ({ runtime, user, query }) =>
  groupRuns(runtime.db, user, query),
);

import { exportRequest, exportRuns } from '@/lib/dashboard/export-runs';
import { route } from '@/lib/http/route';

/** Downloads runs as JSONL or CSV. */
export const GET = route({ query: exportRequest }, ({ runtime, user, query }) => exportRuns(runtime.db, user, query));

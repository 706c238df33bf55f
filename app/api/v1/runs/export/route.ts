import { route } from '@/lib/http/route';
import { exportRequest, exportRuns } from '@/lib/traces/dashboard/export-runs';

export const GET = route(
  { summary: 'Downloads runs as JSONL or CSV.', query: exportRequest },
  ({ runtime, user, query }) => exportRuns(runtime.db, user, query),
);

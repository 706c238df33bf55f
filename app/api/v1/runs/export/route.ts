import { exportRequest, exportRuns } from '@/lib/dashboard/export-runs';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Downloads runs as JSONL or CSV.', query: exportRequest },
  ({ runtime, user, query }) => exportRuns(runtime.db, user, query),
);

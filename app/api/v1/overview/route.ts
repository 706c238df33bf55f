import { route } from '@/lib/http/route';
import { overviewRequest, readOverview } from '@/lib/traces/dashboard/overview';

export const GET = route(
  { summary: 'Counts runs, time, tokens and cost over a period.', query: overviewRequest },
  ({ runtime, user, query }) => readOverview(runtime.db, user, query),
);

import { overviewRequest, readOverview } from '@/lib/dashboard/overview';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Counts runs, time, tokens and cost over a period.', query: overviewRequest },
  ({ runtime, user, query }) => readOverview(runtime.db, user, query),
);

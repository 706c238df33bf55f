import { overviewRequest, readOverview } from '@/lib/dashboard/overview';
import { route } from '@/lib/http/route';

/** Counts runs, time, tokens and cost over a period. */
export const GET = route({ query: overviewRequest }, ({ runtime, user, query }) =>
  readOverview(runtime.db, user, query),
);

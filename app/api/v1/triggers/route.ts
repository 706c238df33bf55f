import { newestFirst } from '@/lib/base/paging';
import { route } from '@/lib/http/route';
import { triggerInput } from '@/lib/triggers/input';
import { listTriggers } from '@/lib/triggers/read';

export const GET = route({ summary: "Lists the user's triggers.", query: newestFirst }, ({ query, user, runtime }) =>
  listTriggers(runtime.db, user.id, query),
);

export const POST = route(
  { summary: "Adds a trigger. A webhook's secret is in this answer only.", body: triggerInput },
  ({ body, user, runtime }) => runtime.triggers.add(user.id, body),
);

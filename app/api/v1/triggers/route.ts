import { route } from '@/lib/http/route';
import { newestFirst } from '@/lib/paging';
import { triggerInput } from '@/lib/triggers/input';
import { listTriggers } from '@/lib/triggers/read';

/** Lists the user's triggers. */
export const GET = route({ query: newestFirst }, ({ query, user, runtime }) =>
  listTriggers(runtime.db, user.id, query),
);

/** Adds a trigger. A webhook's secret is in this answer only. */
export const POST = route({ body: triggerInput }, ({ body, user, runtime }) => runtime.triggers.add(user.id, body));

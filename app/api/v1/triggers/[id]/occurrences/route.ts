import { newestFirst } from '@/lib/base/paging';
import { idParams, route } from '@/lib/http/route';
import { findTrigger } from '@/lib/triggers/read';
import { historyOf } from '@/lib/triggers/results';

export const GET = route(
  { summary: "Lists a trigger's firings, newest first.", params: idParams, query: newestFirst },
  async ({ params, query, user, runtime: { db } }) => {
    const { id } = await findTrigger(db, user.id, params.id);
    return historyOf(db, user.id, id, query);
  },
);

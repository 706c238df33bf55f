import { z } from 'zod';
import { pageLimit, pageOf } from '@/lib/base/paging';
import { ownerSeenBy } from '@/lib/base/visibility';
import { eventStream } from '@/lib/http/event-stream';
import { idParams, route } from '@/lib/http/route';
import { followRun } from '@/lib/log/follow';
import { readRunEvents } from '@/lib/log/read';
import { findRun } from '@/lib/log/runs';

const seq = z.coerce.number().pipe(z.int32().min(0));
const query = z.object({ limit: pageLimit, cursor: seq.default(0) });

export const GET = route(
  { summary: "Lists a run's events or, with `Accept: text/event-stream`, follows them.", params: idParams, query },
  async ({ runtime, user, params, query, request }) => {
    const run = await findRun(runtime.db, ownerSeenBy(user), params.id);
    if (request.headers.get('accept')?.includes('text/event-stream')) {
      const after = seq.safeParse(request.headers.get('last-event-id')).data || query.cursor;
      return eventStream((signal) => followRun(runtime, run, { after, signal }));
    }
    const events = await readRunEvents(runtime.db, run, query.cursor, query.limit + 1);
    return pageOf(events, query.limit, (last) => String(last.seq));
  },
);

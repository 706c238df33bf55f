import { randomUUID } from 'node:crypto';
import { AppError } from '@/lib/base/errors';
import type { EventOf, NewEvent } from '@/lib/log/events';
import { toStoredJson } from '@/lib/log/write';
import type { Backend } from '@/lib/queue/queue';

/** Puts an event in a session's inbox and, if the session sleeps, sends its wake-up, all in one transaction. */
export function deliver({ db, bus, queue }: Backend, ownerId: string, sessionId: string, event: NewEvent) {
  return db.transaction(async () => {
    const jobId = randomUUID();
    // The update locks the session, so this comes wholly before or wholly after its worker lets go.
    const { rows } = await db.raw<{ job_id: string }>(
      `with session as (
         update sessions set job_id = coalesce(job_id, $3), updated_at = clock_timestamp()
         where id = $1 and owner_id = $2 returning id, job_id
       ), delivered as (
         insert into inbox (session_id, run_id, type, data) select id, $4, $5, $6 from session
       )
       select job_id from session`,
      [sessionId, ownerId, jobId, event.runId, event.type, toStoredJson(event.data)],
    );
    if (!rows[0]) throw new AppError('not_found', 'no_session');
    if (rows[0].job_id === jobId) await queue.wake(sessionId, jobId);
    else bus.publish(sessionId, { kind: 'inbox' });
  });
}

type News = Pick<EventOf<'child.asked'>, 'type' | 'data'> | Pick<EventOf<'child.answered'>, 'type' | 'data'>;

/** Tells every run above this one, the root first, and gives their ids. */
export async function tellAncestors(backend: Backend, ownerId: string, runId: string, news: News): Promise<string[]> {
  const { rows } = await backend.db.raw<{ id: string; sessionId: string }>(
    `with recursive above as (
       select id, parent_id, session_id, 0 as height from runs where id = $1
       union all
       select runs.id, runs.parent_id, runs.session_id, height + 1 from runs join above on runs.id = above.parent_id
     )
     select id, session_id as "sessionId" from above where height > 0 order by height desc`,
    [runId],
  );
  for (const { id, sessionId } of rows) await deliver(backend, ownerId, sessionId, { runId: id, ...news });
  return rows.map(({ id }) => id);
}

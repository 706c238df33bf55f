import { randomUUID } from 'node:crypto';
import { AppError } from '@/lib/errors';
import type { NewEvent } from '@/lib/log/events';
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

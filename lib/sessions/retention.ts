import { recordAudit } from '@/lib/log/audit';
import type { Backend, Job } from '@/lib/queue/queue';
import { purgeThread } from './sessions';

const EVERY_MS = 3_600_000;
const BATCH = 200;

/** No version of the thread has been written to for so many days, and all its runs ended before then. */
const EXPIRED = `
  root_id is null and updated_at < $1 and not exists (
    select from sessions version where version.thread_id = sessions.thread_id and (
      version.updated_at >= $1
      or exists (select from runs where session_id = version.id and (finished_at is null or finished_at >= $1))))`;

type Expired = { id: string; ownerId: string; threadId: string };

/** Deletes the sessions that have been idle for `days`, each as a person's delete would. */
export async function purgeExpired(backend: Backend, days: number, signal?: AbortSignal): Promise<void> {
  const { db } = backend;
  const cutoff = new Date(Date.now() - days * 86_400_000);
  const purge = ({ id, ownerId, threadId }: Expired) =>
    db.transaction(async () => {
      // A message may have come since. Its sender locks the session too.
      await db.raw('select from sessions where thread_id = $1 order by id for update', [threadId]);
      if (!(await db.raw(`select from sessions where id = $2 and ${EXPIRED}`, [cutoff, id])).rowCount) return;
      await recordAudit(db, { ownerId, by: 'system', action: 'session.deleted', target: id });
      await purgeThread(backend, threadId);
    });

  let after: string | undefined = '00000000-0000-0000-0000-000000000000';
  while (after) {
    const { rows }: { rows: Expired[] } = await db.raw<Expired>(
      `select id, owner_id as "ownerId", thread_id as "threadId" from sessions
       where id > $2 and ${EXPIRED} order by id limit ${BATCH}`,
      [cutoff, after],
    );
    for (const session of rows) {
      if (signal?.aborted) return;
      await purge(session);
    }
    after = rows.at(-1)?.id;
  }
}

export const retentionJob = (backend: Backend, days: number): Job => ({
  everyMs: EVERY_MS,
  run: (signal) => purgeExpired(backend, days, signal),
});

import { wellFormed } from '@/lib/base/text';
import { startDraft } from './draft';
import type { NewEvent } from './events';
import { readEvents } from './read';
import { LeaseLost, openWriter, type Reader, type WriterStore } from './writer';

const PAGE = 250;

type InboxRow = { id: string | null } & NewEvent;

/**
 * Takes a session from whoever had it, brings `reader` up to the end of its log, and keeps it there.
 * Undefined when `jobId` is no longer the session's job.
 */
export async function acquireLease(store: WriterStore, sessionId: string, jobId: string, reader: Reader) {
  const { db, bus } = store;
  const { rows } = await db.raw<{ epoch: number; ownerId: string; edition: number }>(
    `update sessions set epoch = epoch + 1 where id = $1 and job_id = $2
     returning epoch, owner_id as "ownerId", tableoid as edition`,
    [sessionId, jobId],
  );
  if (!rows[0]) return undefined;
  const { epoch, ownerId, edition } = rows[0];
  // In pages: the log holds every result whole, and the fold keeps only what the model reads.
  for (let more = true; more; ) {
    const events = await readEvents(db, sessionId, { after: reader.seq(), limit: PAGE });
    for (const event of events) reader.read(event);
    more = events.length === PAGE;
  }
  const writer = openWriter(store, { sessionId, epoch }, reader);
  let lastTaken = 0;

  /** Appends what waits in the inbox. Senders lock the session, so its rows commit in the order of their ids. */
  async function takeInbox() {
    const waiting = await db.raw<InboxRow>(
      `select inbox.id, run_id as "runId", type, data from sessions left join inbox on session_id = sessions.id
       where sessions.id = $1 and epoch = $2 order by inbox.id`,
      [sessionId, epoch],
    );
    if (!waiting.rowCount) throw new LeaseLost();
    const tooLate: number[] = [];
    for (const row of waiting.rows) {
      if (Number(row.id) <= lastTaken) continue;
      lastTaken = Number(row.id);
      if (row.type === 'run.queued' || reader.isUnfinished(row.runId)) writer.append(row, lastTaken);
      else tooLate.push(lastTaken);
    }
    // Nothing follows a run's end, not even a cancellation that crossed with it.
    if (tooLate.length) await db.raw('delete from inbox where id = any($1)', [tooLate]);
  }

  /** Runs `last` in a transaction that no sender and no other worker can come between. */
  async function whileLocked<T>(last: () => Promise<T>): Promise<T> {
    await writer.flush();
    return db.transaction(async () => {
      const held = await db.raw('select from sessions where id = $1 and epoch = $2 for update', [sessionId, epoch]);
      if (!held.rowCount) throw new LeaseLost();
      return last();
    });
  }

  /** Puts the session to sleep, unless something has reached its inbox. */
  async function sleepIfIdle(): Promise<boolean> {
    const { rowCount } = await db.raw(
      `update sessions set job_id = null, epoch = epoch + 1
       where id = $1 and not exists (select from inbox where session_id = $1)`,
      [sessionId],
    );
    return rowCount === 1;
  }

  const draft = (attempt: number) => startDraft(bus, sessionId, attempt);
  /** A text as it would read back from the log. */
  const asStored = (text: string) => store.secrets.redact(wellFormed(text));
  return { ...writer, asStored, sessionId, ownerId, edition, takeInbox, whileLocked, sleepIfIdle, draft };
}

export type Lease = NonNullable<Awaited<ReturnType<typeof acquireLease>>>;

// What must leave the product commits here together with its cause, and a job for each destination sends it in order.

import { and, asc, desc, eq, isNull, lt, ne, type SQL, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { type OutboxMessage, outbox } from '@/db/schema/outbox';
import type { Problem } from '@/i18n/problem';
import { AppError, Failure, problem } from '@/lib/base/errors';
import type { Backend, Jobs } from './queue';

/** A message is given up once it has had both. */
const PATIENCE = { attempts: 10, ms: 5 * 3_600_000 };
const DAY_MS = 86_400_000;
/** Far longer than any service goes on repeating a delivery, which only its reply's row tells from a new one. */
const KEEP_MS = 7 * DAY_MS;

const CUT_OFF = problem('delivery_cut_off');

export type Transport = {
  /** Its messages wait, and lose no attempts, until the job is sent again. */
  isPaused(destination: string): Promise<boolean>;
  /** Throws `not_found` where there is nobody to send it to. */
  open(message: OutboxMessage): Promise<{
    parts: string[];
    /** Tells the reader that a part may be missing. */
    cutOffNotice: string;
    /** Rejects unless the part was accepted, with `retryAfter` in seconds where the service names a time. */
    send(part: string): Promise<unknown>;
  }>;
  /** A failure in words that are safe to store and show. */
  causeOf(error: unknown): Problem;
};

const isReady = sql`${outbox.status} = 'pending'
  and not exists (select from users where id = ${outbox}.owner_id and disabled)
  and not exists (select from runs where id = ${outbox}.run_id and finished_at is null)`;

/** A message whose key its destination already has is dropped. */
export async function enqueue({ db, queue }: Backend, message: typeof outbox.$inferInsert): Promise<void> {
  await db.transaction(async () => {
    await db.insert(outbox).values(message).onConflictDoNothing();
    await queue.send('outbox', message.destination);
  });
}

/** Puts failed messages back in line, and says whether there were any. Call it in a transaction. */
export async function requeue({ db, queue }: Backend, which: SQL | undefined): Promise<boolean> {
  const requeued = await db
    .update(outbox)
    .set({ status: 'pending', attempts: 0, sentParts: 0, error: null, queuedAt: new Date() })
    .where(and(which, eq(outbox.status, 'failed')))
    .returning();
  for (const { destination } of requeued) await queue.send('outbox', destination);
  return requeued.length > 0;
}

/** The destinations that have something to be sent, by default also those where it has failed so far. */
export async function readyDestinations(db: Database, condition?: SQL): Promise<string[]> {
  const rows = await db.selectDistinct({ destination: outbox.destination }).from(outbox).where(and(isReady, condition));
  return rows.map(({ destination }) => destination);
}

/**
 * Goes on from the last part that was accepted. No service tells a repeat from a new message, so a part is noted before
 * it is sent. If its process dies then, the reader is told that a part may be missing, and it is not sent again.
 */
async function attempt(db: Database, transport: Transport, message: OutboxMessage): Promise<Date | undefined> {
  const { id, ownerId, destination, threadId, sending: wasCutOff } = message;
  const attempts = message.attempts + 1;
  /** False once the message is gone, or another worker has taken it from this one, which froze. */
  async function update(change: Partial<OutboxMessage>, attemptsSoFar = attempts) {
    const isOurs = and(eq(outbox.id, id), eq(outbox.attempts, attemptsSoFar));
    return Boolean((await db.update(outbox).set(change).where(isOurs)).rowCount);
  }
  if (!(await update({ attempts }, message.attempts))) return;
  let { sentParts } = message;
  let owesNotice = wasCutOff;
  try {
    const { parts, cutOffNotice, send } = await transport.open(message);
    if (wasCutOff) {
      const notice = { ownerId, destination, threadId, key: `cut off ${id} ${sentParts}`, text: cutOffNotice };
      await db.insert(outbox).values(notice).onConflictDoNothing();
      owesNotice = false;
    }
    for (const part of parts.slice(sentParts)) {
      if (!(await update({ sentParts: sentParts + 1, sending: true }))) return;
      await send(part);
      sentParts++;
    }
    const outcome = wasCutOff
      ? ({ status: 'failed', error: CUT_OFF } as const)
      : ({ status: 'sent', error: null, text: null } as const);
    await update({ ...outcome, sending: false });
  } catch (error) {
    const cause = transport.causeOf(error);
    const hasNoReader = error instanceof AppError && error.code === 'not_found';
    const givesUp =
      hasNoReader || (attempts >= PATIENCE.attempts && Date.now() - Number(message.queuedAt) >= PATIENCE.ms);
    await update({ sentParts, sending: owesNotice && !givesUp, error: cause, status: givesUp ? 'failed' : 'pending' });
    if (givesUp) return;
    const seconds = Number((error as { retryAfter?: number }).retryAfter);
    if (!seconds) throw new Failure(cause);
    return new Date(Date.now() + seconds * 1000);
  }
}

export const outboxJobs = (db: Database, transport: Transport): Jobs => ({
  outbox: {
    keys: () => readyDestinations(db),
    async run(signal, destination) {
      if (await transport.isPaused(destination)) return;
      while (!signal.aborted) {
        // One that has been begun goes first, so that two never interleave.
        const [next] = await db
          .select()
          .from(outbox)
          .where(and(eq(outbox.destination, destination), isReady))
          .orderBy(desc(outbox.attempts), asc(outbox.id))
          .limit(1);
        const later = next && (await attempt(db, transport, next));
        if (!next || later) return later;
      }
    },
  },
  'outbox.prune': {
    everyMs: DAY_MS,
    async run() {
      const isOld = lt(outbox.queuedAt, new Date(Date.now() - KEEP_MS));
      await db.delete(outbox).where(and(ne(outbox.status, 'pending'), isNull(outbox.occurrenceId), isOld));
    },
  },
});

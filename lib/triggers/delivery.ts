import { and, asc, eq, lte, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { type OccurrenceRow, occurrences } from '@/db/schema/triggers';
import { recordAudit } from '@/lib/access/audit';
import { AppError, messageOf } from '@/lib/errors';
import type { RunRow } from '@/lib/log/events';
import { cut, wellFormed } from '@/lib/text';
import { ownerIsEnabled } from './fire';
import type { Parts } from './parts';

/** The wait after each attempt. It is set before the attempt, so one that a crash cut off is found too. */
const RETRY_MINUTES = [1, 5, 15, 60, 240];

const CUT_OFF = 'FinBayes stopped while sending this. It may have arrived.';

const IN_THE_APP = 'Open the inbox in FinBayes.';

function textOf({ plainText }: Parts, { name, subject, tripped }: OccurrenceRow, run: RunRow): string {
  const result = run.error ? `The run failed: ${run.error.message}` : plainText(run) || IN_THE_APP;
  return [
    subject ? `${name}: ${subject}` : name,
    run.finishedAt ? result : `This run needs your decision. ${IN_THE_APP}`,
    tripped && 'The trigger is paused, since its runs keep failing.',
  ]
    .filter(Boolean)
    .join('\n\n');
}

function claim(db: Database, now: Date) {
  const { delivery, deliverAt, ownerId } = occurrences;
  return db.transaction(async () => {
    const [due] = await db
      .select()
      .from(occurrences)
      .where(and(eq(delivery, 'pending'), lte(deliverAt, now), ownerIsEnabled(sql`${ownerId}`)))
      .orderBy(asc(deliverAt))
      .limit(1)
      .for('update', { skipLocked: true });
    if (!due) return undefined;
    const minutes = RETRY_MINUTES[due.attempts] ?? 1;
    const from = Math.max(now.getTime(), Date.now());
    const claimed = { attempts: due.attempts + 1, deliverAt: new Date(from + minutes * 60_000) };
    await db
      .update(occurrences)
      .set({ ...claimed, deliveryError: null })
      .where(eq(occurrences.id, due.id));
    return { ...due, ...claimed };
  });
}

async function attempt(parts: Parts, due: OccurrenceRow): Promise<Partial<OccurrenceRow>> {
  const { db, channels, secrets } = parts;
  const [run] = due.runId ? await db.select().from(runs).where(eq(runs.id, due.runId)) : [];
  if (!run || !due.destination || !due.postedAt) return { delivery: null };
  // The attempt before left no outcome. Whether to risk a double is for the user to say.
  if (due.attempts > 1 && due.deliveryError === null) return { delivery: 'failed', deliveryError: CUT_OFF };
  try {
    await channels.deliverTo(due.ownerId, due.destination, textOf(parts, due, run));
    return { delivery: 'sent', deliveryError: null };
  } catch (error) {
    const deliveryError = cut(wellFormed(secrets.redact(messageOf(error))), 500);
    return { delivery: due.attempts > RETRY_MINUTES.length ? 'failed' : 'pending', deliveryError };
  }
}

/** Sends the results that are due. How that goes changes nothing of their runs, or of the inbox. */
export async function sendResults(parts: Parts, signal: AbortSignal, now = new Date()): Promise<void> {
  const { db } = parts;
  while (!signal.aborted) {
    const due = await claim(db, now);
    if (!due) return;
    // A run that waited may have ended meanwhile, and put its result in line.
    const isSameClaim = and(eq(occurrences.id, due.id), eq(occurrences.deliverAt, due.deliverAt));
    await db
      .update(occurrences)
      .set(await attempt(parts, due))
      .where(isSameClaim);
  }
}

export const resend = (db: Database, ownerId: string, id: string) =>
  db.transaction(async () => {
    const { rowCount } = await db
      .update(occurrences)
      .set({ delivery: 'pending', attempts: 0, deliverAt: new Date(), deliveryError: null })
      .where(and(eq(occurrences.id, id), eq(occurrences.ownerId, ownerId), eq(occurrences.delivery, 'failed')));
    if (!rowCount) throw new AppError('not_found', 'There is no such result whose delivery failed.');
    await recordAudit(db, { ownerId, by: 'person', action: 'trigger.resent', target: id });
  });

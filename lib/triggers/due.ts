import { and, asc, eq, isNotNull, lte, type SQL } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { triggers } from '@/db/schema/triggers';
import { AppError, messageOf, report } from '@/lib/errors';
import { eachOf } from '@/lib/lists';
import { missedSince, nextRuns } from './cron';
import { type Event, MINUTES_BETWEEN_CHECKS } from './events/events';
import type { Sighting } from './events/sighting';
import { canFire, fire, lockTrigger, openOccurrences } from './fire';
import { whatHappened } from './message';
import type { Parts } from './parts';

const CHECKS_AT_ONCE = 4;
const CHECK_TIMEOUT_MS = 120_000;

const isDue = (now: Date) => and(canFire, lte(triggers.nextAt, now));

async function dueIds(db: Database, kind: SQL, now: Date): Promise<string[]> {
  const due = await db
    .select({ id: triggers.id })
    .from(triggers)
    .where(and(isDue(now), kind))
    .orderBy(asc(triggers.nextAt));
  return due.map(({ id }) => id);
}

/** The next time moves on in the transaction that starts the run, so a time fires once, whoever dies and when. */
function fireSchedule(parts: Parts, id: string, now: Date) {
  const { db } = parts;
  return db.transaction(async () => {
    const trigger = await lockTrigger(db, id, isDue(now));
    if (!trigger?.cron || !trigger.nextAt) return;
    const schedule = { cron: trigger.cron, timezone: trigger.timezone };
    const [nextAt = null] = nextRuns(schedule, 1, now);
    await db.update(triggers).set({ nextAt }).where(eq(triggers.id, id));
    const missed = missedSince(schedule, trigger.nextAt, now);
    await fire(parts, trigger, { cause: 'time', key: `time ${trigger.nextAt.toISOString()}`, missed });
  });
}

export async function fireSchedules(parts: Parts, signal: AbortSignal, now = new Date()): Promise<void> {
  for (const id of await dueIds(parts.db, isNotNull(triggers.cron), now)) {
    if (signal.aborted) return;
    await fireSchedule(parts, id, now).catch((error) => report('firing a trigger', error));
  }
}

/** No transaction waits for a source. The next time is moved on first, and stands for this worker's claim. */
async function checkEvent(parts: Parts, id: string, signal: AbortSignal, now: Date) {
  const { db } = parts;
  const claimed = await db.transaction(async () => {
    const trigger = await lockTrigger(db, id, isDue(now));
    if (!trigger) return undefined;
    const event = trigger.event as Event;
    const nextAt = new Date(now.getTime() + MINUTES_BETWEEN_CHECKS[event.type] * 60_000);
    await db.update(triggers).set({ nextAt }).where(eq(triggers.id, id));
    return { ...trigger, event, nextAt };
  });
  if (!claimed) return;

  const { ownerId, event, nextAt } = claimed;
  const { memo, news, problem, ...about } = await parts
    .look(ownerId, event, claimed.memo, AbortSignal.any([signal, AbortSignal.timeout(CHECK_TIMEOUT_MS)]))
    .catch((error): Sighting => {
      signal.throwIfAborted();
      if (!(error instanceof AppError)) report('checking a trigger', error);
      return { memo: claimed.memo, news: [], problem: messageOf(error) };
    });

  await db.transaction(async () => {
    const trigger = await lockTrigger(db, id, and(canFire, eq(triggers.nextAt, nextAt)));
    // While its earlier run goes on the memo stays as it is, so the news is put off and not lost.
    if (!trigger || (news.length > 0 && (await openOccurrences(db, id)).length > 0)) return;
    await db
      .update(triggers)
      .set({ memo, problem: problem ? parts.secrets.redact(problem) : null })
      .where(eq(triggers.id, id));
    if (news.length === 0) return;
    const details = { ...about, text: whatHappened(news) };
    await fire(parts, trigger, { cause: 'event', key: `event ${nextAt.toISOString()}`, details });
  });
}

export async function checkEvents(parts: Parts, signal: AbortSignal, now = new Date()): Promise<void> {
  await eachOf(await dueIds(parts.db, eq(triggers.kind, 'event'), now), CHECKS_AT_ONCE, async (id) => {
    if (signal.aborted) return;
    await checkEvent(parts, id, signal, now).catch((error) => signal.aborted || report('checking a trigger', error));
  });
}

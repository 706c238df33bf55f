import { inArray } from 'drizzle-orm';
import { advisoryLock } from '@/db/advisory-lock';
import { forecastWords } from '@/db/schema/forecasts';
import { type RoundTrigger, rounds } from '@/db/schema/review';
import type { Problem } from '@/i18n/problem';
import type { Backend } from '@/lib/queue/queue';
import { noteQuotes } from '@/lib/sessions/quotes';
import { submit } from '@/lib/sessions/submit';
import type { Settings } from '@/lib/settings';
import { dueRounds } from './due';
import { arePeopleAtWork } from './give-way';
import { readingFor } from './reading';
import { closeRounds } from './rounds';
import { readableBy, reviewingModel } from './who-reads';

/** Gives the round's id. With `skipped`, it only goes on record, with that cause. */
export function startRound(
  backend: Backend,
  settings: Settings,
  ownerId: string,
  triggers: RoundTrigger[],
  skipped?: Problem,
): Promise<string> {
  const { db } = backend;
  async function begin() {
    const model = await reviewingModel(db, settings, ownerId);
    const { message, ...read } = await readingFor(db, ownerId, triggers, readableBy(settings, model));
    const run = await submit(backend, ownerId, { message, model, role: 'reviewer', origin: 'review' });
    const reasoned = await db
      .select({ id: forecastWords.runId })
      .from(forecastWords)
      .where(inArray(forecastWords.forecastId, read.forecastIds));
    await noteQuotes(db, run.sessionId, [...read.runIds, ...reasoned.map(({ id }) => id)]);
    return { ...read, id: run.id, runId: run.id, status: 'running' } as const;
  }
  return db.transaction(async () => {
    const outcome = skipped
      ? { status: 'skipped' as const, cause: skipped, runIds: [], forecastIds: [], finishedAt: new Date() }
      : await begin();
    const [round] = await db
      .insert(rounds)
      .values({ ownerId, triggers, ...outcome })
      .returning({ id: rounds.id });
    return round?.id as string;
  });
}

/** Starts one round for each user who is due one and has had their answers. `obstacle` says why none can work now. */
export async function startDueRounds(
  backend: Backend,
  settings: Settings,
  obstacle: (ownerId: string) => Promise<Problem | undefined>,
  now = new Date(),
) {
  const { db } = backend;
  await closeRounds(db);
  for (const { ownerId } of await dueRounds(db, undefined, now)) {
    if (await arePeopleAtWork(db, ownerId)) continue;
    const skipped = await obstacle(ownerId);
    await db.transaction(async () => {
      // Another worker may have found the same user due.
      await advisoryLock(db, 'rounds', ownerId);
      const [due] = await dueRounds(db, ownerId, now);
      if (due) await startRound(backend, settings, ownerId, due.triggers, skipped);
    });
  }
}

import { and, eq, gte, isNotNull, isNull, or, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { approvals } from '@/db/schema/guardrails';
import { runs } from '@/db/schema/log';
import { type OccurrenceRow, occurrences, type TriggerRow } from '@/db/schema/triggers';
import { isOver } from '@/lib/agent/run-state';
import { RunFailure, type Scope } from '@/lib/agent/scope';
import { problem } from '@/lib/base/errors';
import { recordAudit } from '@/lib/log/audit';
import type { RunRow } from '@/lib/log/events';
import type { TriggerBackend } from './backend';
import { abandonPending, announce, lockTrigger, startNext, updateTrigger } from './fire';
import { isSilent } from './message';

const ABANDONED = 'abandoned';

declare module '@/lib/log/events' {
  interface RunOptions {
    /** After this time a trigger's run is abandoned. */
    deadline?: string;
  }
}

/** A hook. A trigger's run resumes after a crash like any other, unless its deadline has passed meanwhile. */
export function abandonLate({ run }: Scope): void {
  const { deadline } = run.options;
  if (run.request.origin !== 'trigger' || !deadline || isOver(run) || Date.now() < Date.parse(deadline)) return;
  throw new RunFailure(ABANDONED, problem('run_abandoned'));
}

const TRIPS_AT = 3;
const DAILY_LIMIT = 'daily_limit';

/** They pass by themselves, and say nothing of the trigger. */
const PASSING = [
  ...[ABANDONED, DAILY_LIMIT],
  ...['model_unavailable', 'model_rate_limited', 'model_stalled', 'model_cut_off', 'model_gave_up'],
];

const NEEDS_DECISION = 'This run needs your decision. Open the inbox in FinBayes.';
const TRIPPED = 'The trigger is paused, since its runs keep failing.';

/** When its run, or a child of it, made the latest of the requests that still wait for a person. */
const askedAt = sql`(select max(created_at) from ${approvals}
  where owner_id = ${runs.ownerId} and status = 'pending' and session_id = ${runs.sessionId})`;

const asksAnew = and(eq(runs.status, 'waiting'), sql`${askedAt} > coalesce(${occurrences.postedAt}, '-infinity')`);

/** Its run has ended, was deleted, or waits for a decision that has not been posted. */
const hasNews = and(eq(occurrences.state, 'started'), or(isNull(runs.id), isNotNull(runs.finishedAt), asksAnew));

const withNews = (db: Database, id?: string) =>
  db
    .select({ occurrence: occurrences, run: runs, askedAt: askedAt.mapWith(approvals.createdAt) })
    .from(occurrences)
    .leftJoin(runs, eq(runs.id, occurrences.runId))
    .where(and(hasNews, id ? eq(occurrences.id, id) : undefined));

type News = Awaited<ReturnType<typeof withNews>>[number];

/** Counts the run for the breaker, and says whether it tripped. An event is watched whatever becomes of its runs. */
async function countFailure(db: Database, trigger: TriggerRow, run: RunRow): Promise<boolean> {
  const { id, ownerId } = trigger;
  if (trigger.kind === 'event' || PASSING.includes(run.error?.code ?? '')) return false;
  const failures = run.status === 'failed' || run.stopReason === 'stalled' ? trigger.failures + 1 : 0;
  const trips = failures >= TRIPS_AT && trigger.status === 'active';
  await updateTrigger(db, id, { failures, status: trips ? 'tripped' : trigger.status });
  if (trips) await recordAudit(db, { ownerId, by: 'system', action: 'trigger.tripped', target: id });
  return trips;
}

/** Whether the trigger has told of a spent limit on the day that this run met it. */
async function hasToldOfLimit(db: Database, { id, ownerId }: TriggerRow, finishedAt: Date): Promise<boolean> {
  const midnight = new Date(finishedAt.toISOString().slice(0, 10));
  const told = await db
    .select({ id: occurrences.id })
    .from(occurrences)
    .innerJoin(runs, eq(runs.id, occurrences.runId))
    .where(
      and(
        eq(occurrences.ownerId, ownerId),
        eq(occurrences.triggerId, id),
        gte(occurrences.postedAt, midnight),
        gte(runs.finishedAt, midnight),
        sql`${runs.error} ->> 'code' = ${DAILY_LIMIT}`,
      ),
    )
    .limit(1);
  return told.length > 0;
}

/** Announces what there is to tell, and gives what is to change in the occurrence. */
async function conclude(backend: TriggerBackend, news: News, trigger?: TriggerRow): Promise<Partial<OccurrenceRow>> {
  const { db } = backend;
  const { occurrence, run, askedAt } = news;
  // A person did this, and needs no telling.
  if (!trigger || !run || run.status === 'cancelled' || run.stopReason === 'superseded') {
    return { state: 'ended', postedAt: occurrence.alert ? occurrence.postedAt : null };
  }
  if (!run.finishedAt) {
    await announce(backend, trigger, occurrence, { text: NEEDS_DECISION });
    // Under the request's own time, so that telling it from the next compares no two clocks.
    return { postedAt: askedAt, readAt: null };
  }
  const tripped = await countFailure(db, trigger, run);
  const overLimit = run.error?.code === DAILY_LIMIT;
  if (tripped || overLimit) await abandonPending(db, trigger.id);
  const state = run.error?.code === ABANDONED ? 'abandoned' : 'ended';
  if (run.status === 'completed' && isSilent(trigger, run.answer) && !tripped)
    return { state: 'silent', postedAt: null };
  // The alert has gone, and lacks only the model's comment.
  if (occurrence.alert && run.status === 'failed') return { state };
  if (overLimit && occurrence.cause === 'time' && (await hasToldOfLimit(db, trigger, run.finishedAt))) return { state };
  await announce(backend, trigger, occurrence, { text: tripped ? TRIPPED : undefined, runId: run.id });
  return { state, tripped, postedAt: new Date(), readAt: null };
}

function settle(backend: TriggerBackend, { id, triggerId }: OccurrenceRow) {
  const { db } = backend;
  return db.transaction(async () => {
    const trigger = triggerId ? await lockTrigger(db, triggerId) : undefined;
    const [still] = await withNews(db, id);
    if (!still) return;
    const change = await conclude(backend, still, trigger);
    await db.update(occurrences).set(change).where(eq(occurrences.id, id));
    if (trigger) await startNext(backend, trigger);
  });
}

/** Turns what runs have come to into results. It only reads their rows, so the loop knows nothing of triggers. */
export async function settleOccurrences(backend: TriggerBackend): Promise<void> {
  const failures: unknown[] = [];
  for (const { occurrence } of await withNews(backend.db)) {
    await settle(backend, occurrence).catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

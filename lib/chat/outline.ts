import { and, asc, eq, inArray } from 'drizzle-orm';
import { union } from 'drizzle-orm/pg-core';
import type { Database } from '@/db/database';
import { events, runs } from '@/db/schema/log';
import type { RunRow } from '@/lib/log/events';
import { findSession } from '@/lib/sessions/sessions';
import { readStanding } from './standing';

/** A session's turns, oldest first. */
export function runsOf(db: Database, sessionId: string): Promise<RunRow[]> {
  // The turns that a branch copied are in its log, but belong to another session. The newest may not be in the log yet.
  const logged = db
    .select({ id: events.runId })
    .from(events)
    .where(and(eq(events.sessionId, sessionId), eq(events.type, 'run.queued')));
  const own = db.select({ id: runs.id }).from(runs).where(eq(runs.sessionId, sessionId));
  return db
    .select()
    .from(runs)
    .where(inArray(runs.id, union(logged, own)))
    .orderBy(asc(runs.firstSeq), asc(runs.createdAt));
}

function presentTurn(run: RunRow) {
  const { id, message, status, stopReason, error, model, inputTokens, cachedTokens, outputTokens, cost } = run;
  const ms = run.startedAt && run.finishedAt && run.finishedAt.getTime() - run.startedAt.getTime();
  return { id, message, status, stopReason, error, model, inputTokens, cachedTokens, outputTokens, cost, ms };
}

/** Everything in a chat but the answers, so that an open page can ask for it often. */
export async function readOutline(db: Database, ownerId: string, sessionId: string) {
  const { title, versions } = await findSession(db, ownerId, sessionId);
  const rows = await runsOf(db, sessionId);
  const { context, tasks, workflow, steeringOf } = await readStanding(db, sessionId, rows);
  const turns = rows.map((run) => ({ ...presentTurn(run), ...steeringOf(run.id) }));
  return { title, versions, context, tasks, workflow, turns };
}

export type Outline = Awaited<ReturnType<typeof readOutline>>;
export type Turn = Outline['turns'][number];

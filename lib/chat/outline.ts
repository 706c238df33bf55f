import { and, asc, eq, inArray } from 'drizzle-orm';
import { union } from 'drizzle-orm/pg-core';
import type { Database } from '@/db/database';
import { events, runs } from '@/db/schema/log';
import type { RunRow } from '@/lib/log/events';
import { ownUsage, type RunUsage, TREE_USAGE } from '@/lib/log/usage';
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

async function usagesOf(db: Database, turns: RunRow[]) {
  const query = `select id, ${TREE_USAGE} as usage from runs where id = any($1)`;
  const { rows } = await db.raw<{ id: string; usage: RunUsage }>(query, [turns.map(({ id }) => id)]);
  return new Map(rows.map(({ id, usage }) => [id, usage]));
}

function presentTurn(run: RunRow, usage = ownUsage(run)) {
  const { id, message, status, stopReason, error, model } = run;
  const ms = run.startedAt && run.finishedAt && run.finishedAt.getTime() - run.startedAt.getTime();
  return { id, message, status, stopReason, error, model, ...usage, ms };
}

/** Everything in a chat but the answers, so that an open page can ask for it often. */
export async function readOutline(db: Database, ownerId: string, sessionId: string) {
  const { title, asOf, versions } = await findSession(db, ownerId, sessionId);
  const rows = await runsOf(db, sessionId);
  const { context, tasks, workflow, steeringOf } = await readStanding(db, sessionId, rows);
  const usages = await usagesOf(db, rows);
  const turns = rows.map((run) => ({ ...presentTurn(run, usages.get(run.id)), ...steeringOf(run.id) }));
  return { title, asOf, versions, context, tasks, workflow, turns };
}

export type Outline = Awaited<ReturnType<typeof readOutline>>;
export type Turn = Outline['turns'][number];

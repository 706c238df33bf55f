import { and, asc, eq, inArray, isNotNull, sql, sum } from 'drizzle-orm';
import { union } from 'drizzle-orm/pg-core';
import type { Database } from '@/db/database';
import { events, runs } from '@/db/schema/log';
import type { RunRow } from '@/lib/log/events';
import { addUsage } from '@/lib/log/tree';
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

/** What the descendants of each of these runs have used, for those that have any. */
function usedBelow(db: Database, roots: RunRow[]) {
  const ids = roots.map(({ id }) => id);
  return db
    .select({
      rootId: runs.rootId,
      inputTokens: sum(runs.inputTokens).mapWith(Number),
      cachedTokens: sum(runs.cachedTokens).mapWith(Number),
      outputTokens: sum(runs.outputTokens).mapWith(Number),
      cost: sql<number | null>`case when count(cost) = count(*) then sum(cost) end`,
    })
    .from(runs)
    .where(and(inArray(runs.rootId, ids), isNotNull(runs.parentId)))
    .groupBy(runs.rootId);
}

function presentTurn(run: RunRow, below: Awaited<ReturnType<typeof usedBelow>>) {
  const { id, message, status, stopReason, error, model } = run;
  const used = below.find(({ rootId }) => rootId === id);
  const { inputTokens, cachedTokens, outputTokens, cost } = used ? addUsage(run, used) : run;
  const ms = run.startedAt && run.finishedAt && run.finishedAt.getTime() - run.startedAt.getTime();
  return { id, message, status, stopReason, error, model, inputTokens, cachedTokens, outputTokens, cost, ms };
}

/** Everything in a chat but the answers, so that an open page can ask for it often. */
export async function readOutline(db: Database, ownerId: string, sessionId: string) {
  const { title, asOf, versions } = await findSession(db, ownerId, sessionId);
  const rows = await runsOf(db, sessionId);
  const { context, tasks, workflow, steeringOf } = await readStanding(db, sessionId, rows);
  const below = await usedBelow(db, rows);
  const turns = rows.map((run) => ({ ...presentTurn(run, below), ...steeringOf(run.id) }));
  return { title, asOf, versions, context, tasks, workflow, turns };
}

export type Outline = Awaited<ReturnType<typeof readOutline>>;
export type Turn = Outline['turns'][number];

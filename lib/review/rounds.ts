import { and, arrayOverlaps, desc, eq, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { proposals, rounds } from '@/db/schema/review';
import { AppError, detailed, problem } from '@/lib/base/errors';
import { cursorAt, newestFirst, olderThan, pageOf } from '@/lib/base/paging';
import { type Viewer, visibleTo } from '@/lib/base/visibility';
import { findEvidence } from './evidence';

export const roundFilter = newestFirst.extend({
  status: z.enum(['running', 'proposed', 'no_change', 'failed', 'skipped']).optional(),
});

/** Writes down how each round's run ended, since the round must outlive it. */
export async function closeRounds(db: Database): Promise<void> {
  await db.raw(
    `update rounds set
       status = case when exists(select from proposals where owner_id = rounds.owner_id and rounds.id = any(round_ids)) then 'proposed'
                     when runs.status = 'completed' then 'no_change' else 'failed' end,
       cause = case when runs.id is null then $1::json
                    when runs.status = 'cancelled' then $2::json else runs.error end,
       tokens = coalesce(runs.input_tokens + runs.output_tokens, 0), cost = runs.cost,
       finished_at = coalesce(runs.finished_at, now())
     from rounds open left join runs on runs.id = open.run_id
     where open.id = rounds.id and rounds.status = 'running' and (runs.id is null or runs.finished_at is not null)`,
    [JSON.stringify(problem('chat_deleted')), JSON.stringify(problem('child_cancelled'))],
  );
}

/** An admin sees everyone's. */
async function selectRounds(db: Database, user: Viewer, limit: number, ...conditions: (SQL | undefined)[]) {
  await closeRounds(db);
  const rows = await db
    .select({ round: rounds, summary: runs.answer, steps: runs.steps, model: runs.model })
    .from(rounds)
    .leftJoin(runs, eq(runs.id, rounds.runId))
    .where(and(visibleTo(user, rounds.ownerId), ...conditions))
    .orderBy(desc(rounds.createdAt), desc(rounds.id))
    .limit(limit);
  const ids = rows.map(({ round }) => round.id);
  const made = ids.length
    ? await db.select().from(proposals).where(arrayOverlaps(proposals.roundIds, ids)).orderBy(proposals.createdAt)
    : [];
  return rows.map(({ round: { runsThrough: _, forecastsThrough: __, cause, ...round }, ...ofRun }) => ({
    ...round,
    ...ofRun,
    ...detailed('cause', cause),
    trigger: round.triggers[0],
    isOwn: round.ownerId === user.id,
    proposals: made.filter(({ roundIds }) => roundIds.includes(round.id)),
  }));
}

export type Round = Awaited<ReturnType<typeof selectRounds>>[number];

export async function listRounds(db: Database, user: Viewer, { status, cursor, limit }: z.output<typeof roundFilter>) {
  const older = olderThan(cursor, rounds.createdAt, rounds.id);
  const rows = await selectRounds(db, user, limit + 1, status && eq(rounds.status, status), older);
  return pageOf(rows, limit, (last) => cursorAt(last.createdAt, last.id));
}

/** `read` is what still exists of the runs and forecasts that it was given. */
export async function findRound(db: Database, user: Viewer, id: string) {
  const [round] = await selectRounds(db, user, 1, eq(rounds.id, id));
  if (!round) throw new AppError('not_found', 'no_round');
  return { ...round, read: await findEvidence(db, round.ownerId, [...round.runIds, ...round.forecastIds]) };
}

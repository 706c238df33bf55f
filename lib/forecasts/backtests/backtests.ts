import { randomUUID } from 'node:crypto';
import { and, desc, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { z } from 'zod';
import type { Database } from '@/db/database';
import { backtestQuestions, backtests } from '@/db/schema/backtests';
import { forecasts } from '@/db/schema/forecasts';
import { runs } from '@/db/schema/log';
import type { Problem } from '@/i18n/problem';
import { AppError } from '@/lib/base/errors';
import { cursorAt, type newestFirst, olderThan, pageOf } from '@/lib/base/paging';
import { recordAudit } from '@/lib/log/audit';
import type { Backend } from '@/lib/queue/queue';
import { cancelRun } from '@/lib/sessions/cancel';
import { type BacktestInput, modelFor, planOf } from './plan';
import { type Backtesting, seriesFor } from './questions';

type Progress = Record<'total' | 'answered' | 'skipped' | 'failed', number> & {
  reason: string | null;
  reasonDetail: Problem | null;
};

const { ownerId: _, failures: __, error, ...columns } = getTableColumns(backtests);

/** One of the reasons for which questions failed, or else were skipped. */
const reason = sql`(array_agg(asked.reason order by asked.status <> 'failed', asked.reason ->> 'message'))[1]`;

const progress = sql<Progress>`(
  select json_build_object(
    'total', count(*),
    'answered', count(*) filter (where asked.status = 'answered'),
    'skipped', count(*) filter (where asked.status = 'skipped'),
    'failed', count(*) filter (where asked.status = 'failed'),
    'reason', ${reason} ->> 'message', 'reasonDetail', ${reason})
  from backtest_questions asked where asked.backtest_id = backtests.id)`;

const select = (db: Database, ownerId: string, condition: SQL | undefined) =>
  db
    .select({ ...columns, error: sql<string | null>`${error} ->> 'message'`, errorDetail: error, progress })
    .from(backtests)
    .where(and(eq(backtests.ownerId, ownerId), condition));

export async function listBacktests(db: Database, ownerId: string, { limit, cursor }: z.output<typeof newestFirst>) {
  const rows = await select(db, ownerId, olderThan(cursor, backtests.createdAt, backtests.id))
    .orderBy(desc(backtests.createdAt), desc(backtests.id))
    .limit(limit + 1);
  return pageOf(rows, limit, (last) => cursorAt(last.createdAt, last.id));
}

export async function findBacktest(db: Database, ownerId: string, id: string) {
  const [backtest] = await select(db, ownerId, eq(backtests.id, id));
  if (!backtest) throw new AppError('not_found', 'no_backtest');
  return backtest;
}

export type BacktestItem = Awaited<ReturnType<typeof findBacktest>>;

const audit = ({ db }: Backend, ownerId: string, verb: string, id: string) =>
  recordAudit(db, { ownerId, by: 'person', action: `backtest.${verb}`, target: id });

/** Stores the backtest with all its questions, which any worker then takes up. A symbol with no prices is refused now. */
export async function startBacktest(runtime: Backtesting, ownerId: string, input: BacktestInput, signal: AbortSignal) {
  const { db } = runtime;
  const { settings, questions } = planOf(input);
  const model = settings.forecaster === 'agent' ? (await modelFor(runtime, input.model)).id : null;
  const backtest = { ...settings, id: randomUUID(), ownerId, model };
  for (const symbol of settings.symbols) await seriesFor(runtime.viewsOf, backtest, symbol, signal);
  await db.transaction(async () => {
    await db.insert(backtests).values(backtest);
    await db.insert(backtestQuestions).values(questions.map((question) => ({ ...question, backtestId: backtest.id })));
    await audit(runtime, ownerId, 'started', backtest.id);
    await runtime.queue.send('backtests');
  });
  return findBacktest(db, ownerId, backtest.id);
}

type Change = (now: BacktestItem) => Promise<void>;

/** Makes a change while no worker moves one of the backtest's questions. */
function change(backend: Backend, ownerId: string, id: string, verb: string, work: Change) {
  const { db } = backend;
  return db.transaction(async () => {
    await db
      .select()
      .from(backtests)
      .where(and(eq(backtests.id, id), eq(backtests.ownerId, ownerId)))
      .for('update');
    await work(await findBacktest(db, ownerId, id));
    await audit(backend, ownerId, verb, id);
    await backend.queue.send('backtests');
  });
}

async function cancelRuns(backend: Backend, id: string) {
  const asked = await backend.db
    .select({ run: runs })
    .from(backtestQuestions)
    .innerJoin(runs, eq(runs.id, backtestQuestions.runId))
    .where(and(eq(backtestQuestions.backtestId, id), eq(backtestQuestions.status, 'asked')));
  for (const { run } of asked) await cancelRun(backend, run);
}

/** What is scored so far stays. */
export async function cancelBacktest(backend: Backend, ownerId: string, id: string) {
  await change(backend, ownerId, id, 'cancelled', async ({ status }) => {
    if (status !== 'running') throw new AppError('conflict', 'backtest_not_running', { status });
    await backend.db.update(backtests).set({ status: 'cancelled' }).where(eq(backtests.id, id));
    await cancelRuns(backend, id);
  });
  return findBacktest(backend.db, ownerId, id);
}

/** Goes on from where it stopped, and asks the failed questions again. */
export async function resumeBacktest(backend: Backend, ownerId: string, id: string) {
  const { db } = backend;
  await change(backend, ownerId, id, 'resumed', async ({ status, progress }) => {
    if (status === 'completed' && !progress.failed) throw new AppError('conflict', 'backtest_done');
    await db.update(backtests).set({ status: 'running', error: null, failures: 0 }).where(eq(backtests.id, id));
    await db
      .update(backtestQuestions)
      .set({ status: 'waiting', runId: null, reason: null })
      .where(and(eq(backtestQuestions.backtestId, id), eq(backtestQuestions.status, 'failed')));
  });
  return findBacktest(db, ownerId, id);
}

/** Its forecasts go with it. Its runs stay among the traces. */
export function deleteBacktest(backend: Backend, ownerId: string, id: string) {
  return change(backend, ownerId, id, 'deleted', async () => {
    await cancelRuns(backend, id);
    await backend.db.delete(forecasts).where(eq(forecasts.backtestId, id));
    await backend.db.delete(backtests).where(eq(backtests.id, id));
  });
}

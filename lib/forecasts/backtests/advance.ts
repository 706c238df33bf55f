import { and, asc, count, eq, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { backtestQuestions, backtests } from '@/db/schema/backtests';
import { runs } from '@/db/schema/log';
import type { Series } from '@/lib/finance/series';
import type { Backend } from '@/lib/jobs/queue';
import { findRun, type StoredRun } from '@/lib/log/runs';
import { openForecast, type Stated } from '../ledger';
import { settle } from '../resolve';
import { ask, reply } from './ask';
import { type Backtest, type Posed, pose, type Question } from './questions';

const RUNS_AT_ONCE = 3;
const MAX_FAILURES = 3;
const BATCH = 100;

export type Work = {
  backend: Backend;
  backtest: Backtest;
  seriesOf(symbol: string): Promise<Series>;
  signal: AbortSignal;
};

type Change = Pick<Question, 'status'> & Partial<Pick<Question, 'runId' | 'reason'>>;

const inState = (id: string, status: Question['status']) =>
  and(eq(backtestQuestions.backtestId, id), eq(backtestQuestions.status, status));

/** Moves a question on, with all that goes with it in one transaction, unless another worker or a cancel came first. */
function move(db: Database, question: Question, work: (backtest: Backtest) => Promise<Change | undefined>) {
  const { backtestId, place, status, runId } = question;
  const unmoved = and(inState(backtestId, status), eq(backtestQuestions.place, place));
  return db.transaction(async () => {
    const [backtest] = await db.select().from(backtests).where(eq(backtests.id, backtestId)).for('no key update');
    const [now] = await db.select().from(backtestQuestions).where(unmoved);
    if (!backtest || now?.runId !== runId || (status === 'waiting' && backtest.status !== 'running')) return false;
    const change = await work(backtest);
    if (change) await db.update(backtestQuestions).set(change).where(unmoved);
    return Boolean(change);
  });
}

async function record(db: Database, { id, ownerId }: Backtest, { draft, verdict }: Posed, stated: Stated) {
  const forecast = await openForecast(db, { ownerId, kind: 'backtest', backtestId: id }, draft, stated);
  await settle(db, forecast.id, verdict);
  return { status: 'answered' } as const;
}

async function room(db: Database, { id }: Backtest): Promise<number> {
  const [asked] = await db.select({ count: count() }).from(backtestQuestions).where(inState(id, 'asked'));
  return RUNS_AT_ONCE - (asked?.count ?? 0);
}

async function begin({ backend, backtest, seriesOf }: Work, question: Question) {
  const { db } = backend;
  const posed = pose(backtest, question, await seriesOf(question.symbol));
  return move(db, question, async () => {
    if ('reason' in posed) return { status: 'skipped', reason: posed.reason };
    if (backtest.forecaster === 'baseline') {
      return record(db, backtest, posed, { probability: posed.draft.baseline, model: 'baseline' });
    }
    if ((await room(db, backtest)) <= 0) return undefined;
    return { status: 'asked', runId: (await ask(backend, backtest, posed.draft)).id };
  });
}

/** A run that was cancelled with its backtest, or deleted, is asked again. A few failures in a row stop the backtest. */
async function collect({ backend: { db }, backtest, seriesOf }: Work, question: Question, run: StoredRun | undefined) {
  const { data: answer } = reply.safeParse(run?.output);
  const posed = answer && pose(backtest, question, await seriesOf(question.symbol));
  return move(db, question, async ({ id, status, failures }) => {
    if (!run) return { status: 'waiting' };
    const note = (change: Partial<Backtest>) =>
      db
        .update(backtests)
        .set({ ...change, cost: sql`cost + ${run.usage.cost}::float8` })
        .where(eq(backtests.id, id));
    if (answer && posed) {
      await note({ failures: 0 });
      if ('reason' in posed) return { status: 'skipped', reason: posed.reason };
      return record(db, backtest, posed, { ...answer, runId: run.id, model: backtest.model });
    }
    if (run.status === 'cancelled') return note({}).then(() => ({ status: 'waiting', runId: null }));
    const reason = run.error?.message ?? 'The run gave no probability.';
    const stops = status === 'running' && failures + 1 >= MAX_FAILURES;
    await note({ failures: failures + 1, ...(stops && { status: 'failed', error: reason }) });
    return { status: 'failed', reason };
  });
}

/** Does what can be done now. True if anything was, so that there may be more. */
export async function advance(work: Work): Promise<boolean> {
  const { backtest, backend, signal } = work;
  const { db } = backend;
  const moved = [];
  const ended = await db
    .select({ question: backtestQuestions })
    .from(backtestQuestions)
    .leftJoin(runs, eq(runs.id, backtestQuestions.runId))
    .where(and(inState(backtest.id, 'asked'), sql`(${runs.id} is null or ${runs.finishedAt} is not null)`))
    .orderBy(asc(backtestQuestions.place));
  for (const { question } of ended) {
    const run = question.runId ? await findRun(db, backtest.ownerId, question.runId) : undefined;
    moved.push(await collect(work, question, run));
  }
  if (backtest.status !== 'running') return false;

  const waiting = await db
    .select()
    .from(backtestQuestions)
    .where(inState(backtest.id, 'waiting'))
    .orderBy(asc(backtestQuestions.place))
    .limit(backtest.forecaster === 'baseline' ? BATCH : await room(db, backtest));
  for (const question of waiting) {
    const isMoved = !signal.aborted && (await begin(work, question));
    moved.push(isMoved);
    if (!isMoved) break;
  }
  const isLeft = sql`exists (select from backtest_questions
    where backtest_id = ${backtest.id} and status in ('waiting', 'asked'))`;
  // Under the lock, so that the questions that a resume puts back are seen.
  await db.transaction(async () => {
    const running = and(eq(backtests.id, backtest.id), eq(backtests.status, 'running'));
    await db.select().from(backtests).where(running).for('no key update');
    await db
      .update(backtests)
      .set({ status: 'completed' })
      .where(and(running, sql`not ${isLeft}`));
  });
  return moved.includes(true);
}

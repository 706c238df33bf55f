import { setTimeout } from 'node:timers/promises';
import { and, eq, inArray, or, sql } from 'drizzle-orm';
import { backtestQuestions, backtests } from '@/db/schema/backtests';
import { AppError, report } from '@/lib/errors';
import type { Series } from '@/lib/finance/series';
import type { Backend } from '@/lib/jobs/queue';
import type { ViewsOf } from '../resolve';
import { advance } from './advance';
import { type Backtest, seriesFor } from './questions';

const POLL_MS = 1000;

/** Works on every backtest that has something left, beside any other worker. Gives the function that stops it. */
export function keepBacktesting(backend: Backend, viewsOf: ViewsOf): () => Promise<void> {
  const { db } = backend;
  const stop = new AbortController();
  const { signal } = stop;

  /** Prices that cannot be had stop the backtest, with the cause. It can be resumed. */
  async function workOn(backtest: Backtest) {
    const read = new Map<string, Series>();
    async function seriesOf(symbol: string) {
      const series = read.get(symbol) ?? (await seriesFor(viewsOf, backtest, symbol, signal));
      read.set(symbol, series);
      return series;
    }
    try {
      return await advance({ backend, backtest, seriesOf, signal });
    } catch (error) {
      if (!(error instanceof AppError) || signal.aborted) throw error;
      const running = and(eq(backtests.id, backtest.id), eq(backtests.status, 'running'));
      await db.update(backtests).set({ status: 'failed', error: error.message }).where(running);
      return false;
    }
  }

  function failed(error: unknown) {
    if (!signal.aborted) report('a backtest', error);
    return false;
  }

  async function round(): Promise<boolean> {
    const asking = db
      .select({ id: backtestQuestions.backtestId })
      .from(backtestQuestions)
      .where(sql`${backtestQuestions.status} = 'asked'`);
    const due = await db
      .select()
      .from(backtests)
      .where(or(eq(backtests.status, 'running'), inArray(backtests.id, asking)));
    const moved = [];
    for (const backtest of due) moved.push(await workOn(backtest).catch(failed));
    return moved.includes(true);
  }

  async function run() {
    while (!signal.aborted) {
      if (!(await round().catch(failed))) await setTimeout(POLL_MS, null, { signal }).catch(() => {});
    }
  }

  const running = run();
  return () => {
    stop.abort();
    return running;
  };
}

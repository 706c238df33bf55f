import { and, eq, inArray, or, sql } from 'drizzle-orm';
import { backtestQuestions, backtests } from '@/db/schema/backtests';
import { AppError, report } from '@/lib/errors';
import type { Series } from '@/lib/finance/series';
import type { Backend } from '@/lib/jobs/queue';
import { repeat } from '@/lib/jobs/repeat';
import type { ViewsOf } from '../resolve';
import { advance } from './advance';
import { type Backtest, seriesFor } from './questions';

const POLL_MS = 1000;

/** Works on every backtest that has something left, beside any other worker. Gives the function that stops it. */
export function keepBacktesting(backend: Backend, viewsOf: ViewsOf): () => Promise<void> {
  const { db } = backend;

  /** Prices that cannot be had stop the backtest, with the cause. It can be resumed. */
  async function workOn(backtest: Backtest, signal: AbortSignal) {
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

  /** True if anything moved, so that there may be more. One backtest that breaks holds up no other. */
  async function round(signal: AbortSignal): Promise<boolean> {
    const failed = (error: unknown) => void (signal.aborted || report('a backtest', error));
    const asking = db
      .select({ id: backtestQuestions.backtestId })
      .from(backtestQuestions)
      .where(sql`${backtestQuestions.status} = 'asked'`);
    const due = await db
      .select()
      .from(backtests)
      .where(or(eq(backtests.status, 'running'), inArray(backtests.id, asking)));
    const moved = [];
    for (const backtest of due) moved.push(await workOn(backtest, signal).catch(failed));
    return moved.includes(true);
  }

  async function work(signal: AbortSignal) {
    while (!signal.aborted && (await round(signal)));
  }

  return repeat('backtesting', POLL_MS, work, { atOnce: true });
}

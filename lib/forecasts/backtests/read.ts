import { and, desc, eq, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { z } from 'zod';
import type { Database } from '@/db/database';
import { backtests } from '@/db/schema/backtests';
import type { Problem } from '@/i18n/problem';
import { AppError } from '@/lib/errors';
import { cursorAt, type newestFirst, olderThan, pageOf } from '@/lib/paging';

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

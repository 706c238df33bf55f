import { sql } from 'drizzle-orm';
import { date, doublePrecision, index, integer, json, pgTable, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Problem } from '@/i18n/problem';
import { owner } from './access';
import { instant } from './columns';
import { runs } from './log';

export const backtests = pgTable(
  'backtests',
  {
    id: uuid().primaryKey().defaultRandom(),
    ownerId: owner(),
    forecaster: text().$type<'baseline' | 'agent'>().notNull(),
    /** Fixed at the start, so that a change of the default does not mix two models. Null for the baseline. */
    model: text(),
    data: text().$type<'sample' | 'live'>().notNull(),
    symbols: text().array().notNull(),
    from: date().notNull(),
    to: date().notNull(),
    horizonDays: integer().notNull(),
    everyDays: integer().notNull(),
    status: text().$type<'running' | 'completed' | 'cancelled' | 'failed'>().notNull().default('running'),
    error: json().$type<Problem>(),
    /** How many runs in a row gave no probability. */
    failures: integer().notNull().default(0),
    /** US dollars, of the runs that have ended. Null once a price is unknown. */
    cost: doublePrecision().default(0),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.ownerId, table.createdAt, table.id)],
);

/** All of a backtest's questions, written as it starts. What is left to do is read from here and nowhere else. */
export const backtestQuestions = pgTable(
  'backtest_questions',
  {
    backtestId: uuid()
      .notNull()
      .references(() => backtests.id, { onDelete: 'cascade' }),
    place: integer().notNull(),
    symbol: text().notNull(),
    madeOn: date().notNull(),
    /** The return to be beaten, as a fraction. */
    threshold: doublePrecision().notNull(),
    status: text().$type<'waiting' | 'asked' | 'answered' | 'skipped' | 'failed'>().notNull().default('waiting'),
    runId: uuid().references(() => runs.id, { onDelete: 'set null' }),
    /** Why it was skipped, or failed. */
    reason: json().$type<Problem>(),
  },
  (table) => [
    primaryKey({ columns: [table.backtestId, table.place] }),
    index().on(table.runId).where(sql`${table.runId} is not null`),
    index('backtest_questions_asked').on(table.backtestId).where(sql`${table.status} = 'asked'`),
  ],
);

// Rate limits are counted here, so that they hold for all processes together. A row is of no use after `endsAt`.
import { doublePrecision, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from './columns';

/** What the processes have drawn from one allowance in its current minute. */
export const allowances = pgTable('allowances', {
  key: text().primaryKey(),
  drawn: integer().notNull(),
  endsAt: instant().notNull(),
});

/** When a data source's latest requests began, or will, in Unix seconds. */
export const sourceTurns = pgTable('source_turns', {
  key: text().primaryKey(),
  starts: doublePrecision().array().notNull(),
  endsAt: instant().notNull(),
});

import { integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { instant } from './columns';

/** Each worker's last sign of life, for the dashboard. The queue does not depend on it. */
export const workers = pgTable('workers', {
  id: uuid().primaryKey(),
  host: text().notNull(),
  pid: integer().notNull(),
  /** How many sessions it holds, and how many it may. */
  sessions: integer().notNull(),
  capacity: integer().notNull(),
  seenAt: instant().notNull().defaultNow(),
});

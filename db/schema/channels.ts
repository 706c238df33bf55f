import { index, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { runs } from './log';

/** The runs that came as chat completions, each with a hash of the conversation that it answered. */
export const completions = pgTable(
  'completions',
  {
    runId: uuid()
      .primaryKey()
      .references(() => runs.id, { onDelete: 'cascade' }),
    digest: text().notNull(),
  },
  (table) => [index().on(table.digest)],
);

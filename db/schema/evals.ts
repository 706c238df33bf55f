import { pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { owner } from './access';
import { instant } from './columns';

/** A user's own cases, beside the shipped ones. */
export const evalCases = pgTable(
  'eval_cases',
  {
    id: uuid().primaryKey().defaultRandom(),
    ownerId: owner(),
    name: text().notNull(),
    /** A case file that holds this one case. */
    yaml: text().notNull(),
    /** The runs and forecasts that it was drawn from. */
    drawnFrom: uuid().array().notNull(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [uniqueIndex().on(table.ownerId, table.name)],
);

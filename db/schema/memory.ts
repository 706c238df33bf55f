import { index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { owner } from './access';
import { instant } from './columns';

const author = () => text().$type<'person' | 'agent' | 'review'>();

/** A fact's text never changes. A correction or a merge is a new fact, which archives those it was made from. */
export const memories = pgTable(
  'memories',
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    ownerId: owner(),
    text: text().notNull(),
    /** The facts that this one corrects, merges or brings back. */
    sources: integer().array().notNull(),
    by: author().notNull(),
    /** No foreign key: a fact outlives the chat that it was learned in. */
    runId: uuid(),
    /** The local provider in whose chat it was learned. No other provider's model is shown it. */
    privateTo: text(),
    createdAt: instant().notNull().defaultNow(),
    archivedAs: text().$type<'corrected' | 'merged' | 'forgotten'>(),
    archivedBy: author(),
    archivedRunId: uuid(),
    archivedAt: instant(),
  },
  (table) => [index().on(table.ownerId, table.archivedAt), index().on(table.ownerId, table.text)],
);

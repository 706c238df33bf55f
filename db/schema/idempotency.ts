import { index, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from './columns';

/** The requests that came with an `Idempotency-Key` in the last day. */
export const idempotencyKeys = pgTable(
  'idempotency_keys',
  {
    ownerId: text().notNull(),
    key: text().notNull(),
    /** A hash of the request. */
    digest: text().notNull(),
    /** Encrypted, since it may hold a token that is otherwise stored only as a hash. Null until the request has ended. */
    reply: text(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.ownerId, table.key] }), index().on(table.createdAt)],
);

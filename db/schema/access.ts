import { boolean, doublePrecision, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { instant } from './columns';

export const users = pgTable('users', {
  id: text().primaryKey(),
  name: text().notNull(),
  email: text().notNull().unique(),
  role: text().$type<'admin' | 'member'>().notNull().default('member'),
  disabled: boolean().notNull().default(false),
  /** US dollars a day, and requests that change something. Null for the role's default. */
  dailyCost: doublePrecision(),
  requestsPerMinute: integer(),
  createdAt: instant().notNull().defaultNow(),
});

/** The user that a row belongs to. */
export const owner = () =>
  text()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

export const tokens = pgTable(
  'tokens',
  {
    id: uuid().primaryKey(),
    ownerId: owner(),
    /** A `browser`'s is a sign-in. An `invitation` is the link that sets a first password, and a `reset` any later link. */
    kind: text().$type<'api' | 'browser' | 'invitation' | 'reset'>().notNull(),
    scope: text().$type<'read' | 'write'>().notNull().default('write'),
    name: text().notNull(),
    hash: text().notNull().unique(),
    /** Its last characters, by which a person tells it from their others. */
    ending: text().notNull(),
    createdAt: instant().notNull().defaultNow(),
    /** To within an hour. */
    usedAt: instant(),
    expiresAt: instant(),
  },
  (table) => [index().on(table.ownerId)],
);

export const passwords = pgTable('passwords', {
  userId: owner().primaryKey(),
  hash: text().notNull(),
});

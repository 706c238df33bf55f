// better-auth's four tables, and tokens. Its "session" is `signIns` here, since a session is a conversation.
import { boolean, doublePrecision, index, integer, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import { instant } from './columns';

const stamps = { createdAt: instant().notNull().defaultNow(), updatedAt: instant().notNull().defaultNow() };

export const users = pgTable('users', {
  id: text().primaryKey(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: boolean().notNull().default(false),
  image: text(),
  role: text().$type<'admin' | 'member'>().notNull().default('member'),
  disabled: boolean().notNull().default(false),
  /** US dollars a day, and requests that change something. Null for the role's default. */
  dailyCost: doublePrecision(),
  requestsPerMinute: integer(),
  ...stamps,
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
    kind: text().$type<'api' | 'invitation'>().notNull(),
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

export const signIns = pgTable('sign_ins', {
  id: text().primaryKey(),
  userId: owner(),
  token: text().notNull().unique(),
  expiresAt: instant().notNull(),
  ipAddress: text(),
  userAgent: text(),
  ...stamps,
});

export const accounts = pgTable('accounts', {
  id: text().primaryKey(),
  userId: owner(),
  accountId: text().notNull(),
  providerId: text().notNull(),
  accessToken: text(),
  refreshToken: text(),
  idToken: text(),
  accessTokenExpiresAt: instant(),
  refreshTokenExpiresAt: instant(),
  scope: text(),
  password: text(),
  ...stamps,
});

export const verifications = pgTable('verifications', {
  id: text().primaryKey(),
  identifier: text().notNull(),
  value: text().notNull(),
  expiresAt: instant().notNull(),
  ...stamps,
});

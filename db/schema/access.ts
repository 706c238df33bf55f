// better-auth's four tables. Its "session" is `signIns` here, since a session is a conversation.
import { boolean, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from './columns';

const stamps = { createdAt: instant().notNull().defaultNow(), updatedAt: instant().notNull().defaultNow() };

export const users = pgTable('users', {
  id: text().primaryKey(),
  name: text().notNull(),
  email: text().notNull().unique(),
  emailVerified: boolean().notNull().default(false),
  image: text(),
  role: text().$type<'admin' | 'member'>().notNull().default('member'),
  ...stamps,
});

/** The user that a row belongs to. */
export const owner = () =>
  text()
    .notNull()
    .references(() => users.id, { onDelete: 'cascade' });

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

import { boolean, index, json, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { Problem } from '@/i18n/problem';
import { owner } from './access';
import { instant } from './columns';
import { sessions } from './log';

/** For the whole installation. The owner is the admin who saved it. */
export const chatApps = pgTable('chat_apps', {
  name: text().primaryKey(),
  ownerId: owner(),
  /** Encrypted. */
  config: text().notNull(),
  botId: text().notNull(),
  botName: text().notNull(),
  /** After a restore, since the installation that the backup came from may still be using the bot. */
  paused: boolean().notNull().default(false),
  /** Why the last poll failed. */
  error: json().$type<Problem>(),
});

/** What the browser knew of the person when they asked for a code. */
const preferences = () => ({ locale: text().$type<'en' | 'zh'>().notNull(), timeZone: text() });

export const pairingCodes = pgTable('pairing_codes', {
  ownerId: owner().primaryKey(),
  hash: text().notNull().unique(),
  expiresAt: instant().notNull(),
  ...preferences(),
});

/** A sender in a chat app who speaks as a user. */
export const pairings = pgTable(
  'pairings',
  {
    id: uuid().primaryKey().defaultRandom(),
    ownerId: owner(),
    app: text()
      .notNull()
      .references(() => chatApps.name, { onDelete: 'cascade' }),
    senderId: text().notNull(),
    senderName: text().notNull(),
    /** Their private chat with the bot. */
    threadId: text().notNull(),
    sessionId: uuid().references(() => sessions.id, { onDelete: 'set null' }),
    ...preferences(),
    /** Why the last reply could not be sent. */
    error: json().$type<Problem>(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [uniqueIndex().on(table.app, table.senderId), index().on(table.ownerId)],
);

export type Pairing = typeof pairings.$inferSelect;

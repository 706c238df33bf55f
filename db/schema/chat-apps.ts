import { sql } from 'drizzle-orm';
import { bigserial, boolean, index, integer, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { owner } from './access';
import { instant } from './columns';
import { approvals } from './guardrails';
import { runs, sessions } from './log';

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
  error: text(),
  /** The one process that may poll, and until when. */
  poller: uuid(),
  pollerUntil: instant(),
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
    error: text(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [uniqueIndex().on(table.app, table.senderId), index().on(table.ownerId)],
);

export type Pairing = typeof pairings.$inferSelect;

/** What is owed to a sender: a `text`, an approval's request, or a run's answer once it has one. */
export const chatReplies = pgTable(
  'chat_replies',
  {
    id: bigserial({ mode: 'number' }).primaryKey(),
    pairingId: uuid()
      .notNull()
      .references(() => pairings.id, { onDelete: 'cascade' }),
    /** What it is a reply to. A message that has a row here has been dealt with. */
    key: text().notNull(),
    threadId: text().notNull(),
    text: text(),
    approvalId: uuid().references(() => approvals.id, { onDelete: 'set null' }),
    runId: uuid().references(() => runs.id, { onDelete: 'set null' }),
    /** With the one that is on its way, while `sending`. */
    sentParts: integer().notNull().default(0),
    sending: boolean().notNull().default(false),
    attempts: integer().notNull().default(0),
    /** Null once it has been sent, or given up. */
    dueAt: instant().default(sql`'epoch'`),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [
    uniqueIndex().on(table.pairingId, table.key),
    index('chat_replies_owed').on(table.pairingId).where(sql`${table.dueAt} is not null`),
    index().on(table.runId),
    index().on(table.approvalId),
  ],
);

export type ChatReply = typeof chatReplies.$inferSelect;

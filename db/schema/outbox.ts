import { sql } from 'drizzle-orm';
import { bigserial, boolean, index, integer, json, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { Problem } from '@/i18n/problem';
import { owner } from './access';
import { instant } from './columns';
import { approvals } from './guardrails';
import { runs } from './log';
import { occurrences } from './triggers';

/** All that leaves for a chat app: a `text`, and after it an approval's request, or a run's answer once it has one. */
export const outbox = pgTable(
  'outbox',
  {
    id: bigserial({ mode: 'number' }).primaryKey(),
    ownerId: owner(),
    /** An app and a sender in it, such as `telegram:42`. */
    destination: text().notNull(),
    /** Left out, the sender's private chat with the bot. */
    threadId: text(),
    /** What it is a reply to. A message that has a row here has been dealt with. */
    key: text(),
    text: text(),
    approvalId: uuid().references(() => approvals.id, { onDelete: 'cascade' }),
    runId: uuid().references(() => runs.id, { onDelete: 'cascade' }),
    /** The trigger's firing that it tells of. */
    occurrenceId: uuid().references(() => occurrences.id, { onDelete: 'cascade' }),
    status: text().$type<'pending' | 'sent' | 'failed'>().notNull().default('pending'),
    /** With the one that is on its way, while `sending`. */
    sentParts: integer().notNull().default(0),
    sending: boolean().notNull().default(false),
    attempts: integer().notNull().default(0),
    error: json().$type<Problem>(),
    queuedAt: instant().notNull().defaultNow(),
  },
  (table) => [
    uniqueIndex().on(table.destination, table.key),
    index('outbox_pending').on(table.destination).where(sql`${table.status} = 'pending'`),
    index().on(table.runId),
    index().on(table.approvalId),
    index().on(table.occurrenceId),
  ],
);

export type OutboxMessage = typeof outbox.$inferSelect;

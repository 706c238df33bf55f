import { sql } from 'drizzle-orm';
import { boolean, index, integer, json, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { Problem } from '@/i18n/problem';
import { owner } from './access';
import { instant } from './columns';
import { runs } from './log';

export const triggers = pgTable(
  'triggers',
  {
    id: uuid().primaryKey().defaultRandom(),
    ownerId: owner(),
    name: text().notNull(),
    prompt: text().notNull(),
    /** A model wrote the prompt, so its figures are not the user's own words. */
    byModel: boolean().notNull().default(false),
    kind: text().$type<'cron' | 'heartbeat' | 'event' | 'webhook'>().notNull(),
    cron: text(),
    timezone: text().notNull(),
    /** The list for each of whose entries a schedule starts a run. */
    forEach: text().$type<'watchlist'>(),
    /** What it waits for. `lib/triggers/events.ts` has the types of this and of `memo`. */
    event: json(),
    /** What the last check saw, by which the next tells what is new. */
    memo: json(),
    /** Why the last check could not tell. */
    problem: json().$type<Problem>(),
    /** A webhook's key is derived from this and the server's secret, so the database alone gives none away. */
    salt: uuid().notNull().defaultRandom(),
    /** Where results go besides the inbox. */
    destination: text(),
    budget: json().$type<{ steps: number; tokens: number; cost: number }>().notNull(),
    /** `tripped` is paused by the breaker. */
    status: text().$type<'active' | 'paused' | 'tripped'>().notNull().default('active'),
    /** Runs that failed in a row. */
    failures: integer().notNull().default(0),
    /** When a schedule fires next, or an event is next checked. */
    nextAt: instant(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [
    index().on(table.ownerId, table.createdAt, table.id),
    index().on(table.nextAt).where(sql`${table.status} = 'active'`),
  ],
);

/** One firing. What its run said stays in `runs`, so deleting the chat leaves no copy here. */
export const occurrences = pgTable(
  'occurrences',
  {
    id: uuid().primaryKey().defaultRandom(),
    ownerId: owner(),
    /** Results outlive their trigger, under the name that it had. */
    triggerId: uuid().references(() => triggers.id, { onDelete: 'set null' }),
    name: text().notNull(),
    /** A webhook's id for its message, which is the same however often it is sent. A skipped one keeps none. */
    key: text(),
    cause: text().$type<'time' | 'event' | 'webhook' | 'person'>().notNull(),
    /** The entry of the trigger's list that it is for. */
    subject: text(),
    /** What code saw happen. It is told at once, and the run only comments on it. */
    alert: text(),
    /** How many earlier times it stands for. */
    missed: integer().notNull().default(0),
    /** `pending` waits for its turn in a list. `silent` ended with nothing to tell. `empty` had an empty list. */
    state: text().$type<'pending' | 'started' | 'ended' | 'silent' | 'skipped' | 'empty' | 'abandoned'>().notNull(),
    runId: uuid().references(() => runs.id, { onDelete: 'set null' }),
    /** Its failure was the one that tripped the breaker. */
    tripped: boolean().notNull().default(false),
    firedAt: instant().notNull(),
    /** When it last came into the inbox. */
    postedAt: instant(),
    readAt: instant(),
  },
  (table) => [
    uniqueIndex().on(table.triggerId, table.key),
    index().on(table.triggerId, table.firedAt, table.id),
    index().on(table.runId),
    index('occurrences_open').on(table.triggerId).where(sql`${table.state} in ('pending', 'started')`),
    index('occurrences_posted').on(table.ownerId, table.postedAt, table.id).where(sql`${table.postedAt} is not null`),
    index('occurrences_unread').on(table.ownerId).where(sql`${table.postedAt} is not null and ${table.readAt} is null`),
  ],
);

export type TriggerRow = typeof triggers.$inferSelect;
export type OccurrenceRow = typeof occurrences.$inferSelect;

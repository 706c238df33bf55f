import { and, count, desc, eq, inArray, isNotNull, isNull, type SQL, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { occurrences } from '@/db/schema/triggers';
import { cursorAt, newestFirst, olderThan, pageOf } from '@/lib/paging';

type Paging = z.output<typeof newestFirst>;

export const inboxFilter = newestFirst.extend({ status: z.literal('unread').optional() });

/** With no `ids`, all of them. */
export const readMarks = z.strictObject({ ids: z.array(z.uuid()).max(500).optional() });

const { id, triggerId, name, subject, cause, missed, state, tripped, firedAt, postedAt, readAt } = occurrences;
const { delivery, attempts, deliveryError } = occurrences;

function selectResults(db: Database, ownerId: string, condition: SQL | undefined) {
  const { sessionId, status, stopReason, error } = runs;
  return db
    .select({
      ...{ id, triggerId, name, subject, cause, missed, state, tripped, firedAt, postedAt, readAt },
      ...{ delivery, attempts, deliveryError },
      run: { id: runs.id, sessionId, status, stopReason, error },
      /** The start of the answer. The whole is the run's. */
      excerpt: sql<string | null>`left(${runs.answer}, 400)`,
    })
    .from(occurrences)
    .leftJoin(runs, eq(runs.id, occurrences.runId))
    .where(and(eq(occurrences.ownerId, ownerId), condition));
}

export type Result = Awaited<ReturnType<typeof selectResults>>[number];

async function pageBy(db: Database, ownerId: string, time: 'firedAt' | 'postedAt', paging: Paging, condition?: SQL) {
  const { cursor, limit } = paging;
  const wanted = and(condition, olderThan(cursor, occurrences[time], id));
  const rows = await selectResults(db, ownerId, wanted)
    .orderBy(desc(occurrences[time]), desc(id))
    .limit(limit + 1);
  return pageOf(rows, limit, (last) => cursorAt(last[time] as Date, last.id));
}

export const historyOf = (db: Database, ownerId: string, trigger: string, paging: Paging) =>
  pageBy(db, ownerId, 'firedAt', paging, eq(triggerId, trigger));

const inInbox = and(isNotNull(postedAt), isNotNull(occurrences.runId));
const isUnread = and(inInbox, isNull(readAt));

export const listInbox = (db: Database, ownerId: string, { status, ...paging }: z.output<typeof inboxFilter>) =>
  pageBy(db, ownerId, 'postedAt', paging, status ? isUnread : inInbox);

export async function countUnread(db: Database, ownerId: string) {
  const [row] = await db
    .select({ unread: count() })
    .from(occurrences)
    .where(and(eq(occurrences.ownerId, ownerId), isUnread));
  return { unread: row?.unread ?? 0 };
}

export async function markRead(db: Database, ownerId: string, { ids }: z.output<typeof readMarks>) {
  await db
    .update(occurrences)
    .set({ readAt: new Date() })
    .where(and(eq(occurrences.ownerId, ownerId), isUnread, ids && inArray(id, ids)));
  return countUnread(db, ownerId);
}

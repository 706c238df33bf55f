import { and, asc, desc, eq, exists, gt, ilike, inArray, isNull, notExists, or, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { quotes, runs, sessions } from '@/db/schema/log';
import { recordAudit } from '@/lib/access/audit';
import { AppError } from '@/lib/errors';
import type { Store } from '@/lib/log/bus';
import { containing, runMentions, searchText } from '@/lib/log/runs';
import { cursorAt, newestFirst, olderThan, pageOf } from '@/lib/paging';
import { wellFormed } from '@/lib/text';

export const sessionParams = z.object({ id: z.uuid() });
export const sessionFilter = newestFirst.extend({ q: searchText });
export const sessionChange = z.strictObject({ title: z.string().trim().min(1).max(200).transform(wellFormed) });

const columns = {
  id: sessions.id,
  threadId: sessions.threadId,
  title: sessions.title,
  asOf: sessions.asOf,
  updatedAt: sessions.updatedAt,
  busy: sql<boolean>`${sessions.jobId} is not null
    or exists(select from sessions child where child.root_id = sessions.id and child.job_id is not null)`,
  waiting: sql<boolean>`exists(select from approvals where session_id = sessions.id and status = 'pending')`,
};

/** Each thread once, as the version that was written to last. A chat is a session that a person wrote in. */
export async function listSessions(
  db: Database,
  ownerId: string,
  { q, cursor, limit }: z.output<typeof sessionFilter>,
) {
  const version = alias(sessions, 'version');
  const inThread = eq(version.threadId, sessions.threadId);
  const newer = db
    .select({ id: version.id })
    .from(version)
    .where(and(inThread, gt(version.updatedAt, sessions.updatedAt)));
  const mentions = (words: string) =>
    db
      .select({ id: runs.id })
      .from(runs)
      .innerJoin(version, eq(version.id, runs.sessionId))
      .where(and(inThread, runMentions(words)));
  const byPerson = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.sessionId, sessions.id), eq(runs.origin, 'person')));
  const rows = await db
    .select(columns)
    .from(sessions)
    .where(
      and(
        eq(sessions.ownerId, ownerId),
        isNull(sessions.rootId),
        notExists(newer),
        exists(byPerson),
        q ? or(ilike(sessions.title, containing(q)), exists(mentions(q))) : undefined,
        olderThan(cursor, sessions.updatedAt, sessions.id),
      ),
    )
    .orderBy(desc(sessions.updatedAt), desc(sessions.id))
    .limit(limit + 1);
  return pageOf(rows, limit, (last) => cursorAt(last.updatedAt, last.id));
}

/** `versions` are the sessions of its thread, oldest first. */
export async function findSession(db: Database, ownerId: string, id: string) {
  const [session] = await db
    .select(columns)
    .from(sessions)
    .where(and(eq(sessions.id, id), eq(sessions.ownerId, ownerId), isNull(sessions.rootId)));
  if (!session) throw new AppError('not_found', 'There is no such session.');
  const versions = await db
    .select({ id: sessions.id })
    .from(sessions)
    .where(eq(sessions.threadId, session.threadId))
    .orderBy(asc(sessions.createdAt));
  return { ...session, versions: versions.map((version) => version.id) };
}

export async function renameSession(db: Database, ownerId: string, id: string, title: string) {
  const session = await findSession(db, ownerId, id);
  await db.transaction(async () => {
    await db.update(sessions).set({ title }).where(eq(sessions.threadId, session.threadId));
    await recordAudit(db, { ownerId, by: 'person', action: 'session.renamed', target: id });
  });
  return { ...session, title };
}

/** Purges the session, its other versions, their children and what quotes them. Their workers find the fence gone, and stop what they were doing. */
export async function deleteSession({ db, bus }: Store, ownerId: string, id: string): Promise<void> {
  const { threadId } = await findSession(db, ownerId, id);
  const purged = await db.transaction(async () => {
    await recordAudit(db, { ownerId, by: 'person', action: 'session.deleted', target: id });
    const versions = await db
      .select({ id: sessions.id })
      .from(sessions)
      .where(eq(sessions.threadId, threadId))
      .for('update');
    const ids = versions.map((version) => version.id);
    const quoting = db.select({ id: quotes.sessionId }).from(quotes).where(inArray(quotes.sourceId, ids));
    return db
      .delete(sessions)
      .where(or(inArray(sessions.id, ids), inArray(sessions.rootId, ids), inArray(sessions.id, quoting)))
      .returning({ id: sessions.id });
  });
  for (const session of purged) bus.publish(session.id, { kind: 'inbox' });
}

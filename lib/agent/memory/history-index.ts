import type { Database } from '@/db/database';
import { repeat } from '@/lib/jobs/repeat';
import { tsvectorOf } from './terms';

const BATCH = 50;
const EVERY_MS = 60_000;

const DUE = "not indexed and origin = 'person' and parent_id is null and finished_at is not null";

/** What a run answered: its value where it had a schema, else its prose. */
export const ANSWER = "coalesce(output::text, answer, '')";

/**
 * Takes in the newest of a user's ended runs that are not indexed yet, and tells whether more may be left. This is
 * done beside runs and not by them, so that no step pays for it.
 */
export function indexSome(db: Database, ownerId: string): Promise<boolean> {
  return db.transaction(async () => {
    // Waits for a batch that another process is at. A run that is still locked after that is being deleted.
    await db.raw("select pg_advisory_xact_lock(hashtext('episodes'), hashtext($1))", [ownerId]);
    const { rows } = await db.raw<{ id: string; message: string; answer: string }>(
      `select id, message, ${ANSWER} as answer from runs where owner_id = $1 and ${DUE}
       order by created_at desc limit ${BATCH} for no key update skip locked`,
      [ownerId],
    );
    if (!rows.length) return false;
    await db.raw(
      `with taken as (update runs set indexed = true where id = any($1) returning id, owner_id, session_id, created_at)
       insert into episodes (run_id, owner_id, thread_id, at, terms)
       select id, owner_id, (select thread_id from sessions where id = session_id), created_at, terms::tsvector
       from taken join unnest($1::uuid[], $2::text[]) as given (id, terms) using (id)`,
      [rows.map(({ id }) => id), rows.map(({ message, answer }) => tsvectorOf(`${answer}\n${message}`))],
    );
    return rows.length === BATCH;
  });
}

/** Keeps up in the background, so that a search has little to take in first. Gives the function that stops it. */
export const keepIndexing = (db: Database) =>
  repeat('indexing the history', EVERY_MS, async (signal) => {
    const { rows } = await db.raw<{ ownerId: string }>(`select distinct owner_id as "ownerId" from runs where ${DUE}`);
    for (const { ownerId } of rows) while (!signal.aborted && (await indexSome(db, ownerId)));
  });

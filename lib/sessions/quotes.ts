import type { Database } from '@/db/database';

/**
 * Records that a session which is no chat, such as a review's, quotes these runs and whatever they quote. Deleting any
 * of them deletes it.
 */
export async function noteQuotes(db: Database, sessionId: string, runIds: string[]): Promise<void> {
  await db.raw(
    `with quoted as (select root.session_id from runs join runs root on root.id = runs.root_id where runs.id = any($2))
     insert into quotes (session_id, source_id)
     select $1::uuid, session_id from quoted union select $1, source_id from quotes join quoted using (session_id)
     on conflict do nothing`,
    [sessionId, runIds],
  );
}

import type { Database } from '@/db/database';

const KEPT_DAYS = 30;
const BATCH = 1000;

const PRUNE = `
  delete from occurrences where id = any(array(
    select id from occurrences
    where run_id is null and state not in ('pending', 'started') and fired_at < now() - interval '${KEPT_DAYS} days'
    limit ${BATCH} for update skip locked))`;

/** An occurrence lasts as long as its run. One that started none, or whose chat is deleted, goes after a month. */
export async function pruneOccurrences(db: Database): Promise<void> {
  while ((await db.raw(PRUNE)).rowCount === BATCH);
}

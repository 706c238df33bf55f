import type { Database } from '@/db/database';
import type { Backend, Job } from './queue';

const EVERY_MS = 10 * 60_000;

// By the rules that autovacuum has on a server. PGlite forgets these counts at a restart, and the last vacuum with them.
const UNTIDY = `
  select oid::regclass::text as name from pg_class join pg_stat_all_tables on relid = oid
  where relkind = 'r' and (greatest(n_dead_tup, n_mod_since_analyze) > 50 + reltuples / 10 or age(relfrozenxid) > 2e8
    or (last_vacuum is null and pg_relation_size(oid) > 0))`;

const MERGE_NEW_TERMS = `
  select gin_clean_pending_list(oid::regclass) from pg_class where relam = (select oid from pg_am where amname = 'gin')`;

/**
 * The embedded database has no background processes, so nothing else frees dead rows or trims the write-ahead log.
 * Every run waits for each statement, so it takes one table at a time, and only those that have changed by a tenth.
 */
export async function tidyEmbedded(db: Database): Promise<void> {
  for (const { name } of (await db.raw<{ name: string }>(UNTIDY)).rows) {
    await db.raw(`vacuum ${name}`);
    await db.raw(`analyze ${name}`);
  }
  await db.raw(MERGE_NEW_TERMS);
  await db.raw('checkpoint');
}

export const upkeepJob = ({ db, queue }: Backend): Job => ({
  queue: 'tasks',
  delayMs: EVERY_MS,
  everyMs: EVERY_MS,
  async run() {
    await db.raw('delete from allowances where ends_at < now(); delete from source_turns where ends_at < now()');
    await queue.supervise();
    if (db.kind === 'embedded') await tidyEmbedded(db);
  },
});

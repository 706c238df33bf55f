// While a restore runs, a trigger on each table refuses writes, whichever process makes them. It does so only while the
// restore's advisory lock is held, so one that is killed holds nobody up.

import { setTimeout as sleep } from 'node:timers/promises';
import { quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { ownTables } from '@/db/migrate';
import { AppError } from '@/lib/base/errors';
import { PASSING_TABLES } from './format';

const KEY = 1_718_183_521;
const PING_MS = 10_000;
const TRIES = 20;
const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK = '40P01';

/** Reading writes to these, and nothing in them is lost: they are caches, or the restore keeps them. */
const NOT_BLOCKED = [...PASSING_TABLES, 'source_cache', 'cached_listings', 'tokens'];

export const IS_RESTORING = `exists (
  select from pg_locks where locktype = 'advisory' and classid = 0 and objid = ${KEY}
  and database = (select oid from pg_database where datname = current_database()))`;

/** `confirm` rejects if the lock has been lost, and with it the block on writes. */
export async function lockRestore(db: Database) {
  const own = db.kind === 'server' ? await db.openReader() : undefined;
  const query = own?.query ?? db.raw;
  const confirm = () => query('select');
  // The server ends the session, and so the lock, of a process that froze or whose machine went down.
  await own?.query("set idle_session_timeout = '1min'");
  // A session may take its own lock twice, and the embedded database has only one.
  const { rowCount } = await query(`select where case when not ${IS_RESTORING} then pg_try_advisory_lock(${KEY}) end`);
  if (!rowCount) {
    await own?.close();
    throw new AppError('conflict', 'restore_under_way');
  }
  const pinging = own && setInterval(() => confirm().catch(() => {}), PING_MS);
  return {
    confirm,
    async release() {
      clearInterval(pinging);
      await query(`select pg_advisory_unlock(${KEY})`).catch(() => {});
      await own?.close();
    },
  };
}

/** Runs `work` with every table locked. Its wait is shorter than that for a deadlock, so it steps back and no run does. */
export async function withTablesLocked<T>(db: Database, work: () => Promise<T>): Promise<T> {
  const lock = `set local lock_timeout = '300ms'; lock table ${ownTables().map(quoted)}; set local lock_timeout = 0`;
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await db.transaction(() => db.raw(lock).then(work));
    } catch (error) {
      if (![LOCK_NOT_AVAILABLE, DEADLOCK].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await sleep(Math.random() * 1000);
    }
  }
  throw new AppError('conflict', 'database_busy');
}

/** The triggers go with the stage. Their error is an outage's: a request gets a 503, and a worker waits. */
export async function blockWrites(db: Database, stage: string): Promise<void> {
  await db.raw(`
    create function ${stage}.hold_writes() returns trigger language plpgsql as $$ begin
      if ${IS_RESTORING} then raise 'a backup is being restored' using errcode = 'cannot_connect_now'; end if;
      return null;
    end $$`);
  const triggers = ownTables()
    .filter((table) => !NOT_BLOCKED.includes(table))
    .map(
      (table) => `create trigger hold_writes after insert or update or delete on ${quoted(table)}
                  for each row execute function ${stage}.hold_writes()`,
    );
  await withTablesLocked(db, () => db.raw(triggers.join(';')));
}

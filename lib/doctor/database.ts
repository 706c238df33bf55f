import { statfs } from 'node:fs/promises';
import type { Database } from '@/db/database';
import { ownTables } from '@/db/migrate';
import { refuseUnfit } from '@/db/server';
import { liveWorkers } from '@/lib/queue/presence';
import { check, type Finding } from './finding';

const MIN_FREE_MEGABYTES = 500;

const STATE = `
  select split_part(current_setting('server_version'), ' ', 1) as version,
         current_setting('fsync') = 'off' as "isVolatile",
         array(select name from unnest($1::text[]) as name where to_regclass(quote_ident(name)) is null) as missing,
         (select pg_size_pretty(sum(pg_total_relation_size(to_regclass(quote_ident(name)))))
          from unnest($1::text[]) as name) as size`;

type State = { version: string; isVolatile: boolean; missing: string[]; size: string };

async function describe(db: Database): Promise<string> {
  // As at the start, since the server's settings may have changed.
  await refuseUnfit({ query: db.raw });
  const { version, isVolatile, missing, size } = (await db.raw(STATE, [ownTables()])).rows[0] as State;
  if (missing.length) throw new Error(`Tables are missing: ${missing.join(', ')}.`);
  if (isVolatile) throw new Error('fsync is off, so a crash can lose accepted messages.');
  return `${db.kind === 'embedded' ? 'embedded' : 'a server'}, Postgres ${version}, ${size}`;
}

async function room(home: string): Promise<string> {
  const { bavail, bsize } = await statfs(home);
  const megabytes = Math.round((bavail * bsize) / 1e6);
  if (megabytes < MIN_FREE_MEGABYTES) throw new Error(`Only ${megabytes} MB are free in ${home}.`);
  return `${(megabytes / 1000).toFixed(1)} GB free in ${home}`;
}

async function workers(db: Database): Promise<string> {
  const { length } = await liveWorkers(db);
  if (!length) throw new Error('None is alive, so runs wait. Start `finbayes worker`.');
  return `${length} alive`;
}

export const checkDatabase = (db: Database, home: string): Promise<Finding>[] => [
  check('Database', () => describe(db)),
  ...(db.kind === 'embedded' ? [check('Disk', () => room(home))] : []),
  check('Workers', () => workers(db)),
];

import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { type Client, quoted } from '@/db/client';
import type { Database } from '@/db/database';
import { countMigrations, ownTables } from '@/db/migrate';
import { AppError, problemOf, report } from '@/lib/base/errors';
import { version } from '@/package.json';
import { COLUMNS, type Column, FORMAT, fingerprintOf, type Header, PASSING_TABLES } from './format';
import { encryptSecret } from './secret';

const FETCH = { bytes: 2 ** 20, rows: 250 };

// The lock lets every write through, and keeps only a restore from changing the tables under the snapshot.
const begin = (tables: string[]) => `
  begin isolation level repeatable read read only;
  set local statement_timeout = 0; set local idle_in_transaction_session_timeout = '10min';
  lock table ${tables.map(quoted)} in access share mode`;

const SEQUENCES = `
  select json_object_agg(sequencename, last_value::text) as sequences from pg_sequences
  where schemaname = current_schema() and last_value is not null`;

/** Gives the number of rows. A table of large rows is fetched a few at a time. */
async function* tableLines(client: Client, table: string): AsyncGenerator<string, number> {
  const columns = (await client.query<Column>(COLUMNS, [quoted(table)])).rows.map(({ name }) => name);
  yield `${JSON.stringify({ table, columns })}\n`;
  const values = columns.map((name) => `${quoted(name)}::text`);
  await client.query(`declare backup no scroll cursor for select ${values} from ${quoted(table)}`);
  let total = 0;
  for (let count = 1; ; ) {
    const { rows } = await client.query(`fetch ${count} from backup`, [], { arrays: true });
    if (!rows.length) break;
    const lines = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
    yield lines;
    total += rows.length;
    count = Math.min(FETCH.rows, 2 * count, Math.ceil((count * FETCH.bytes) / lines.length));
  }
  await client.query('close backup');
  return total;
}

async function* linesOf(client: Client, secret: Pick<Header, 'secretPrint' | 'secret'>): AsyncGenerator<string> {
  const tables = ownTables().filter((table) => !PASSING_TABLES.includes(table));
  await client.query(begin(tables));
  const header: Header = {
    format: FORMAT,
    release: version,
    createdAt: new Date().toISOString(),
    migrations: (await client.query('select from migrations')).rows.length,
    ...secret,
    sequences: (await client.query(SEQUENCES)).rows[0]?.sequences ?? {},
  };
  // Another process may have upgraded the database, and added tables that this one has never heard of.
  if (header.migrations > countMigrations()) throw new Error('The database has been upgraded. Upgrade this server.');
  yield `${JSON.stringify(header)}\n`;
  let rows = 0;
  for (const table of tables) rows += yield* tableLines(client, table);
  yield `${JSON.stringify({ rows })}\n`;
}

/** The whole database as it was at one moment, read as fast as the stream is. */
export async function writeBackup(db: Database, secret: string, passphrase?: string): Promise<ReadableStream> {
  const about = {
    secretPrint: fingerprintOf(secret),
    secret: passphrase ? await encryptSecret(secret, passphrase) : undefined,
  };
  const reader = await db.openReader().catch((error) => {
    throw new AppError('source_failed', 'backup_unread', { cause: problemOf(error) });
  });
  const gzip = createGzip({ level: 3, chunkSize: 2 ** 16 });
  pipeline(Readable.from(linesOf(reader, about), { highWaterMark: 1 }), gzip)
    .finally(reader.close)
    .catch((error) => report('a backup', error));
  // Unless told, it would count chunks against a limit that is meant in bytes.
  return Readable.toWeb(gzip, { strategy: { highWaterMark: 16 } }) as ReadableStream;
}

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { newerRelease } from './newer-release';
import { packageFile } from './package-file';

type Statements = {
  transaction(work: () => Promise<void>): Promise<void>;
  raw(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
};

function readRelease() {
  const migrations = readMigrationFiles({ migrationsFolder: packageFile('drizzle') });
  const last = String(migrations.length - 1).padStart(4, '0');
  const snapshot = readFileSync(packageFile(`drizzle/meta/${last}_snapshot.json`), 'utf8');
  return { migrations, tables: Object.values<{ name: string }>(JSON.parse(snapshot).tables).map(({ name }) => name) };
}

let read: ReturnType<typeof readRelease> | undefined;

/** Read once: an upgrade may replace the files under a running process, which must go on with its own. */
function release() {
  read ??= readRelease();
  return read;
}

export const countMigrations = (): number => release().migrations.length;

/** The tables that the migrations make. Other programs may keep theirs in the same database. */
export const ownTables = (): readonly string[] => release().tables;

/** pg-boss migrates its own schema, and would carry on with one that is newer than it knows. */
async function hasNewerQueue(db: Statements): Promise<boolean> {
  const known: number = createRequire(import.meta.url)('pg-boss/package.json').pgboss.schema;
  const installed = await db.raw("select where to_regclass('pgboss.version') is not null");
  if (!installed.rows.length) return false;
  return (await db.raw('select from pgboss.version where version > $1', [known])).rows.length > 0;
}

/**
 * Brings the first schema on the search path up to date, or up to `through` migrations. Drizzle's own migrator takes no
 * lock, so processes that start together would each apply the same files.
 */
export function migrate(db: Statements, through?: number): Promise<void> {
  const { migrations } = release();
  return db.transaction(async () => {
    await db.raw('set local lock_timeout = 0; set local statement_timeout = 0');
    await db.raw("select pg_advisory_xact_lock(hashtext('finbayes.migrate'))");
    await db.raw('create table if not exists migrations (number int primary key, at timestamptz default now())');
    const applied = (await db.raw('select from migrations')).rows.length;
    if (applied > migrations.length || (await hasNewerQueue(db))) throw new Error(newerRelease('database'));
    for (const [number, { sql }] of [...migrations.entries()].slice(applied, through)) {
      for (const statement of sql) await db.raw(statement.replaceAll('"public".', ''));
      await db.raw('insert into migrations (number) values ($1)', [number]);
    }
  });
}

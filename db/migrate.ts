import { readMigrationFiles } from 'drizzle-orm/migrator';
import { packageFile } from './package-file';

type Statements = {
  transaction(work: () => Promise<void>): Promise<void>;
  raw(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
};

/** Drizzle's own migrator takes no lock, so processes that start together would each apply the same files. */
export function migrate(db: Statements): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: packageFile('drizzle') });
  return db.transaction(async () => {
    await db.raw("select pg_advisory_xact_lock(hashtext('finbayes.migrate'))");
    await db.raw('create table if not exists migrations (number int primary key, at timestamptz default now())');
    const applied = (await db.raw('select from migrations')).rows.length;
    if (applied > migrations.length) {
      throw new Error('This database was written by a newer release of FinBayes. Upgrade FinBayes to open it.');
    }
    for (const [number, { sql }] of [...migrations.entries()].slice(applied)) {
      for (const statement of sql) await db.raw(statement);
      await db.raw('insert into migrations (number) values ($1)', [number]);
    }
  });
}

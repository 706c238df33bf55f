import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import postgres from 'postgres';
import { afterAll, inject } from 'vitest';
import { openDatabase } from '@/db/database';
import { users } from '@/db/schema/access';

export const onServer = Boolean(inject('postgresUrl'));

const cleanups = [];
afterAll(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

/** Runs when the test file ends, before the cleanups that were registered earlier. */
export const atEnd = (cleanup) => void cleanups.push(cleanup);

/** The variables that point the product at a new home and an empty database of the kind under test. */
export async function freshEnvironment(template: 'migrated' | 'template0' = 'migrated') {
  const home = mkdtempSync(join(tmpdir(), 'finbayes-test-'));
  atEnd(() => rmSync(home, { recursive: true, force: true }));
  if (!onServer) {
    cpSync(inject('templateHome'), home, { recursive: true });
    return { FINBAYES_HOME: home };
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = postgres(`${inject('postgresUrl')}/postgres`);
  await admin.unsafe(`create database ${name} template ${template}`);
  await admin.end();
  return { FINBAYES_HOME: home, DATABASE_URL: `${inject('postgresUrl')}/${name}` };
}

/** An empty database for the rest of the test file. */
export async function testDatabase() {
  const env = await freshEnvironment();
  const db = await openDatabase({ url: env.DATABASE_URL, home: env.FINBAYES_HOME });
  atEnd(() => db.close());
  return db;
}

/** Adds a user and gives its id. */
export async function addUser(db) {
  const id = randomUUID();
  await db.insert(users).values({ id, name: 'Test user', email: `${id}@example.com` });
  return id;
}

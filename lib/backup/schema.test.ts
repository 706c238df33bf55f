import { expect, test } from 'vitest';
import { connectToServer } from '@/db/server';
import { backUp, contentsOf, restore } from '@/testing/backups';
import { addUser, freshEnvironment, onServer } from '@/testing/database';
import { testRuntime } from '@/testing/runtime';

test.runIf(onServer)('a restore goes into the first schema on the search path', async () => {
  const { DATABASE_URL } = await freshEnvironment('template0');
  const admin = await connectToServer(DATABASE_URL);
  const name = DATABASE_URL.split('/').at(-1);
  await admin.use(({ query }) =>
    query(`create schema "Fin Bayes"; alter database ${name} set search_path = "Fin Bayes"`),
  );
  await admin.close();

  const { runtime, db, play, ask } = await testRuntime({ env: { DATABASE_URL } });
  const [backup, saved] = [await backUp(runtime), await contentsOf(db)];
  await addUser(db);
  await restore(runtime, backup);
  expect(await contentsOf(db)).toEqual(saved);
  expect((await db.raw("select from pg_tables where schemaname = 'public'")).rowCount).toBe(0);
  play({ text: 'Still here.' });
  expect((await ask('Hello?')).answer).toBe('Still here.');
});

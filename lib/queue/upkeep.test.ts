import { expect, test, vi } from 'vitest';
import { testDatabase } from '@/testing/database';
import { tidyEmbedded } from './upkeep';

const db = await testDatabase();

const statsOf = async (table) =>
  (
    await db.raw('select vacuum_count::int, n_mod_since_analyze::int from pg_stat_user_tables where relname = $1', [
      table,
    ])
  ).rows[0];

test.runIf(db.kind === 'embedded')('a table is tidied once it has changed by a tenth, and not before', async () => {
  async function add(rows) {
    await db.raw('insert into numbers select generate_series(1, $1::int)', [rows]);
    // Postgres passes its counts on at most once a second.
    await vi.waitFor(
      async () => expect((await statsOf('numbers')).n_mod_since_analyze).toBeGreaterThanOrEqual(rows),
      20_000,
    );
    await tidyEmbedded(db);
    return (await statsOf('numbers')).vacuum_count;
  }
  await db.raw('create table numbers (n int)');
  expect([await add(1000), await add(100), await add(200)]).toEqual([1, 1, 2]);
});

test.runIf(db.kind === 'embedded')('rows that died before a restart are freed', async () => {
  await db.raw('create table gone as select generate_series(1, 5000) as n');
  await db.raw('delete from gone');
  await vi.waitFor(async () => expect((await statsOf('gone')).n_mod_since_analyze).toBeGreaterThan(5000), 20_000);
  await db.raw("select pg_stat_reset_single_table_counters('gone'::regclass)");
  await tidyEmbedded(db);
  expect((await db.raw("select pg_relation_size('gone')::int as bytes")).rows).toEqual([{ bytes: 0 }]);
});

import { writeFileSync } from 'node:fs';
import { eq } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { freshEnvironment, onServer, testDatabase } from '@/testing/database';
import { openDatabase } from './database';
import { openEmbedded } from './embedded';
import { outageIn } from './outage';
import { users } from './schema/access';
import { connectToServer } from './server';

const db = await testDatabase();
await db.raw('create table notes (text text primary key)');
const add = (text) => db.raw('insert into notes values ($1)', [text]);
const has = async (text) => (await db.raw('select from notes where text = $1', [text])).rowCount === 1;

describe('a transaction', () => {
  test('takes in every query made inside it, nested transactions too', async () => {
    const failing = db.transaction(async () => {
      await add('outer');
      await db.transaction(() => add('inner'));
      expect(await has('inner')).toBe(true);
      throw new Error('undo');
    });
    await expect(failing).rejects.toThrow('undo');
    expect([await has('outer'), await has('inner')]).toEqual([false, false]);
  });

  test('does not take in a query that runs beside it', async () => {
    const failing = db.transaction(async () => {
      await db.raw('select pg_sleep(0.05)');
      throw new Error('undo');
    });
    await Promise.allSettled([failing, add('beside')]);
    expect(await has('beside')).toBe(true);
  });

  test('runs its effects only if it commits', async () => {
    const effects = [];
    await db.transaction(async () => {
      db.afterCommit(() => effects.push('kept'));
      expect(effects).toEqual([]);
    });
    const swallowed = db.transaction(async () => {
      db.afterCommit(() => effects.push('lost'));
      await db.raw('select 1/0').catch(() => {});
    });
    await expect(swallowed).rejects.toThrow('rolled back');
    expect(effects).toEqual(['kept']);
  });
});

test('a failed statement of several parts leaves the connection usable', async () => {
  await expect(db.raw('begin; select 1/0; commit')).rejects.toThrow('division');
  await add('after');
  expect(await has('after')).toBe(true);
});

test('statements sent together in a transaction each get their own answer, also after one fails', async () => {
  const divide = (by) => db.raw('select 6 / $1::int as part', [by]).then(({ rows }) => rows[0].part);
  const outcomes = (all) => Promise.all(all.map((each) => each.catch(({ code }) => code)));
  const together = (send) =>
    new Promise((resolve) => db.transaction(() => outcomes(send()).then(resolve)).catch(() => {}));
  expect(await together(() => [1, 2, 0, 3].map(divide))).toEqual([6, 3, '22012', '25P02']);
  expect(await together(() => [divide(1), db.raw('selec $1', [1]), divide(2)])).toEqual([6, '42601', '25P02']);
  expect(await outcomes([db.raw('select $1 from nowhere', [1]), divide(0), divide(6)])).toEqual(['42P01', '22012', 1]);
});

test('values go and come back as they are, the first time and once prepared', async () => {
  const at = new Date('2024-03-04T23:30:00.123Z');
  const values = [
    '{"b":1,"a":"x"}',
    { n: [1] },
    ['a"b', null, '茅台\\'],
    at,
    '2024-03-04',
    2 ** 53,
    0.1 + 0.2,
    undefined,
  ];
  const text = `select $1::json as text, $2::jsonb as object, $3::text[] as list, $4::timestamptz as at,
    $5::date::text as day, $6::bigint as big, $7::float8 as sum, $8::text as none`;
  for (let times = 0; times < 2; times++) {
    expect(Object.values((await db.raw(text, values)).rows[0])).toEqual(
      values.with(0, { b: 1, a: 'x' }).with(5, '9007199254740992').with(7, null),
    );
  }
  const invalid = await db.raw('select $1::timestamptz', [new Date(Number.NaN)]).catch((error) => error);
  expect([invalid instanceof Error, outageIn(invalid)]).toEqual([true, undefined]);
});

test("Drizzle's statements are prepared", () =>
  db.transaction(async () => {
    expect(await db.$count(users, eq(users.name, 'Nobody'))).toBe(0);
    expect((await db.raw(`select from pg_prepared_statements where statement like '%"users"."name"%'`)).rowCount).toBe(
      1,
    );
  }));

async function freshPlace() {
  const env = await freshEnvironment();
  return { url: env.DATABASE_URL, home: env.FINBAYES_HOME };
}

test.each([
  ['migrations', 'insert into migrations (number) values (9999)'],
  [
    'queue',
    // With a migration left to apply, which must not be.
    'delete from migrations where number > 0; create schema pgboss; create table pgboss.version as select 9999 as version',
  ],
])('a database with newer %s is refused, and nothing is written to it', async (_, upgrade) => {
  const place = await freshPlace();
  const newer = await openDatabase(place);
  await newer.raw(upgrade);
  const contents = async (client) => (await client.query('select xmin, * from migrations')).rows;
  const before = await contents({ query: newer.raw });
  await newer.close();
  await expect(openDatabase(place)).rejects.toThrow('newer release');
  const connection = await (place.url ? connectToServer(place.url) : openEmbedded(place.home));
  expect(await connection.use(contents)).toEqual(before);
  await connection.close();
});

if (onServer) {
  test('the time limits hold, and are no startup parameters, which PgBouncer refuses', async () => {
    const names = ['idle_in_transaction_session_timeout', 'lock_timeout'];
    const { rows } = await db.raw('select setting, source from pg_settings where name = any($1) order by name', [
      names,
    ]);
    expect(rows).toEqual([
      { setting: '15000', source: 'session' },
      { setting: '10000', source: 'session' },
    ]);
  });

  test('processes that start together migrate once', async () => {
    const place = await freshPlace();
    const opened = await Promise.all([openDatabase(place), openDatabase(place), openDatabase(place)]);
    expect((await opened[0].raw('select from migrations where number = 0')).rowCount).toBe(1);
    await Promise.all(opened.map((each) => each.close()));
  });
} else {
  test.each([
    ['99', 'newer release'],
    ['16', 'is for Postgres 16'],
  ])('the files of Postgres %s are not opened', async (major, cause) => {
    const place = await freshPlace();
    writeFileSync(`${place.home}/database/PG_VERSION`, `${major}\n`);
    await expect(openDatabase(place)).rejects.toThrow(cause);
  });

  test('the embedded database opens once at a time', async () => {
    const place = await freshPlace();
    const first = await openDatabase(place);
    await expect(openDatabase(place)).rejects.toThrow('already in use');
    await first.close();
    await (await openDatabase(place)).close();
  });
}

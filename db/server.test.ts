import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import postgres from 'postgres';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { freshEnvironment, onServer } from '@/testing/database';
import { openDatabase } from './database';
import { outageIn } from './outage';
import { connectToServer, driverUrl } from './server';

test.each([
  ['', 'application_name=finbayes'],
  ['?application_name=web&pgbouncer=true&schema=public', 'application_name=web'],
  ['?sslmode=require', 'sslmode=verify-full&application_name=finbayes'],
  ['?sslmode=no-verify', 'sslmode=require&application_name=finbayes'],
  ['?sslmode=require&uselibpqcompat=true', 'sslmode=require&application_name=finbayes'],
  ['?sslmode=disable', 'sslmode=disable&application_name=finbayes'],
])('the parameters "%s" reach the driver as "%s"', (given, sent) => {
  expect(driverUrl(`postgres://me@db/finbayes${given}`, '')).toBe(`postgres://me@db/finbayes?${sent}`);
});

/** A proxy whose present connections can be made to stay open and pass nothing on. */
async function startProxy(url) {
  const target = new URL(url);
  const pairs = [];
  const server = createServer((near) => {
    const far = connect(Number(target.port), target.hostname);
    near.pipe(far).pipe(near);
    pairs.push([near, far].map((socket) => socket.on('error', () => {})));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of pairs.flat()) socket.destroy();
    server.close();
  });
  function silence() {
    for (const socket of pairs.flat()) socket.unpipe();
  }
  return { url: url.replace(target.port, server.address().port), silence };
}

async function administer(statement) {
  const admin = postgres(`${inject('postgresUrl')}/postgres`);
  await admin.unsafe(statement).finally(() => admin.end());
}

async function placeWith(...settings) {
  const { DATABASE_URL: url, FINBAYES_HOME: home } = await freshEnvironment();
  await administer(settings.map((each) => `alter database ${url.split('/').at(-1)} set ${each}`).join(';'));
  return { url, home };
}

describe.runIf(onServer)('on a server', () => {
  test('silent connections are replaced, a listening one too, and a slow statement is waited for', async () => {
    const proxy = await startProxy((await freshEnvironment()).DATABASE_URL);
    const server = await connectToServer(proxy.url, 600);
    onTestFinished(server.close);
    const ask = (text) => server.use(({ query }) => query(text));
    const listener = { channel: 'news', onMessage: vi.fn(), onGap: vi.fn() };
    await server.listen(listener);
    await Promise.all([ask('select pg_sleep(1.5)'), ask('select'), ask('select')]);

    proxy.silence();
    expect(outageIn(await ask('select').catch((error) => error))).toBeDefined();
    await Promise.all([ask('select'), ask('select')]);
    await vi.waitFor(() => expect(listener.onGap).toHaveBeenCalled(), 30_000);
    await ask("notify news, 'back'");
    await vi.waitFor(() => expect(listener.onMessage).toHaveBeenCalledWith('back'), 30_000);
  });

  test('a server that takes connections and says nothing is given up on', async () => {
    const mute = createServer((socket) => socket.on('error', () => {}).resume());
    await once(mute.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void mute.close());
    await expect(connectToServer(`postgres://me@127.0.0.1:${mute.address().port}/none`, 100)).rejects.toThrow(
      'DATABASE_URL',
    );
  });

  test('a transaction whose connection was lost does not go on in another', async () => {
    const db = await openDatabase(await placeWith('timezone = utc'));
    onTestFinished(db.close);
    const cut = db.transaction(async () => {
      await db.raw('select pg_terminate_backend(pg_backend_pid())').catch(() => {});
      await db.raw('create table half ()');
    });
    expect(outageIn(await cut.catch((error) => error))).toBeDefined();
    expect((await db.raw("select where to_regclass('half') is null")).rowCount).toBe(1);
  });

  test("the database's own defaults change nothing", async () => {
    const place = await placeWith(
      "datestyle = 'SQL, DMY'",
      "timezone = 'Pacific/Auckland'",
      "intervalstyle = 'iso_8601'",
      "default_transaction_isolation = 'repeatable read'",
      'extra_float_digits = -5',
      'standard_conforming_strings = off',
      "client_encoding = 'LATIN1'",
      'synchronous_commit = off',
      "statement_timeout = '2s'",
    );
    const db = await openDatabase(place);
    onTestFinished(db.close);
    const at = new Date('2024-03-04T23:30:00Z');
    const { rows } = await db.raw(
      `select $1::timestamptz as at, $1::date::text as day, '1 day'::interval::text as span, 0.1::float8 + 0.2 as sum,
         '茅\\n' as text, current_setting('transaction_isolation') as isolation,
         current_setting('synchronous_commit') as sync, current_setting('statement_timeout') as timeout`,
      [at],
    );
    expect(Object.values(rows[0])).toEqual([
      at,
      '2024-03-04',
      '1 day',
      0.1 + 0.2,
      '茅\\n',
      'read committed',
      'on',
      '1min',
    ]);
  });

  test.each([
    ['default_transaction_read_only = on', 'read-only'],
    ['session_replication_role = replica', 'foreign keys'],
    ['search_path = nowhere', 'no schema'],
  ])('a database with %s is refused', async (setting, cause) => {
    await expect(openDatabase(await placeWith(setting))).rejects.toThrow(cause);
  });

  test.each(['LATIN1', 'SQL_ASCII'])('a database in %s is refused', async (encoding) => {
    const name = `in_${encoding.toLowerCase()}`;
    await administer(`create database ${name} encoding '${encoding}' locale 'C' template template0`);
    await expect(connectToServer(`${inject('postgresUrl')}/${name}`)).rejects.toThrow(`encoding is ${encoding}`);
  });
});

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countMigrations } from '@/db/migrate';
import { AppError } from '@/lib/base/errors';
import { backUp, backupOf, contentsOf, linesIn, restore, tablesIn } from '@/testing/backups';
import { wordsIn } from '@/testing/cast';
import { addUser } from '@/testing/database';
import { testRoutes } from '@/testing/routes';
import { deferred, testRuntime, typesOf } from '@/testing/runtime';
import { readBackup } from './format';
import { blockWrites, lockRestore } from './locks';
import { saveBackup } from './save';
import { openStage } from './stage';

const { runtime, db, model, play, send, ask, ended, eventsOf } = await testRuntime();
const { api, request } = await testRoutes(runtime);
const remember = (text) => api('/memories', { method: 'POST', body: JSON.stringify({ text }) });
const asleep = () =>
  expect
    .poll(async () => (await db.raw('select from sessions where job_id is not null')).rowCount, { timeout: 30_000 })
    .toBe(0);

await remember('Reads in euros.');
const small = await backUp(runtime);
const edited = (change) => backupOf(linesIn(small).flatMap(change));

describe('nothing changes', () => {
  const isMemory = (line) => Array.isArray(line) && line.includes('Reads in euros.');
  const flipped = Buffer.from(small);
  flipped[small.length - 6] ^= 1;

  test.each([
    ['an empty file', Buffer.alloc(0), /not a FinBayes backup|cut short/],
    ['another file', Buffer.from('Date,Close\n'), 'not a FinBayes backup'],
    ['another archive', backupOf([{ format: 'other' }]), 'not a FinBayes backup'],
    ['a cut file', small.subarray(0, -9), 'cut short'],
    ['a flipped bit', flipped, 'incorrect data check'],
    ['a lost row', edited((line) => (isMemory(line) ? [] : [line])), 'rows are missing'],
    ['a row of nobody', edited((line) => [isMemory(line) ? line.with(1, 'gone') : line]), 'foreign key'],
    [
      'a newer release',
      edited((line) => [line.format ? { ...line, migrations: countMigrations() + 1 } : line]),
      'newer',
    ],
    [
      'SQL for a name',
      edited((line) => [line.table === 'memories' ? { ...line, table: 'x"; drop table public.memories; --' } : line]),
      'no column',
    ],
  ])('for %s', async (_, backup, cause) => {
    const before = await contentsOf(db);
    await expect(restore(runtime, backup)).rejects.toThrow(cause);
    expect(await contentsOf(db)).toEqual(before);
    expect((await db.raw("select from pg_namespace where nspname like 'finbayes%'")).rowCount).toBe(0);
  });

  test('where there is data, unless it is to be replaced', () =>
    expect(restore(runtime, small, false)).rejects.toThrow('--replace'));

  test('for an admin who is not the owner', async () => {
    const admin = { id: await addUser(db), name: 'Admin', role: 'admin' };
    await expect(runtime.backups.write(admin)).rejects.toThrow('Only the owner');
    expect(() => runtime.backups.restore(admin, { bytes: [small], replace: true })).toThrow('Only the owner');
  });
});

test('no damage to a file passes for another backup', async () => {
  async function read(bytes) {
    const batches = [];
    return [await readBackup(Readable.from([bytes]), async (batch) => void batches.push(batch)), batches];
  }
  const whole = await read(small);
  const damage = fc.tuple(fc.nat(small.length - 1), fc.nat(3), fc.uint8Array({ maxLength: 3 }));
  const property = fc.asyncProperty(damage, async ([at, lost, added]) => {
    const result = await read(Buffer.concat([small.subarray(0, at), added, small.subarray(at + lost)])).catch((e) => e);
    if (!(result instanceof AppError)) expect(result).toEqual(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a backup made under writes is of one moment', async () => {
  let isWriting = true;
  async function write() {
    while (isWriting) {
      await db.transaction(async () => {
        const id = await addUser(db);
        await db.raw('insert into settings values ($1, repeat(md5($1), 50), $1)', [id]);
      });
    }
  }
  await restore(runtime, small);
  const writing = write();
  const backup = await backUp(runtime).finally(() => {
    isWriting = false;
  });
  await writing;
  const { users, settings } = tablesIn(backup);
  expect(users.map(({ id }) => id).sort()).toEqual(settings.map(({ owner_id }) => owner_id).sort());
});

test('what a restore replaces is saved first, and can be put back', async () => {
  await remember('Only in the present data.');
  const before = await contentsOf(db);
  const { replaced } = await api('/restore?replace=true', { method: 'POST', body: small });
  expect(await contentsOf(db)).not.toEqual(before);
  await restore(runtime, readFileSync(replaced));
  expect(await contentsOf(db)).toEqual(before);
});

test('a write during a restore is refused, or else is in the data that is saved or the data that follows', async () => {
  const [accepted, statuses] = [[], new Set()];
  let isRestoring = true;
  const restoring = restore(runtime, small).finally(() => {
    isRestoring = false;
  });
  for (let n = 0; isRestoring; n++) {
    const response = await request(`/v1/watchlist/S${n}`, { method: 'PUT', body: '{}' });
    statuses.add(response.status);
    if (response.ok) accepted.push(`S${n}`);
    else expect((await request('/v1/memories')).status).toBe(200);
    await sleep(20);
  }
  const kept = [...tablesIn(readFileSync((await restoring).replaced)).watches, ...(await db.raw('table watches')).rows];
  expect(kept.map(({ symbol }) => symbol).sort()).toEqual(accepted.sort());
  expect(statuses).toContain(503);
});

test('a restore that is killed holds no write, and what it left is cleared, but not while it lives', async () => {
  const { home } = runtime.settings;
  const stages = async () => (await db.raw("select from pg_namespace where nspname like 'finbayes%'")).rowCount;
  const drafts = () => readdirSync(home).filter((name) => name.endsWith('.part'));
  const lock = await lockRestore(db);
  await blockWrites(db, await openStage(db));
  const [begun, download] = [deferred(), deferred()];
  const saving = saveBackup(join(home, 'slow.gz'), () => {
    begun.resolve();
    return download.promise;
  });
  await begun.promise;
  await runtime.queue.jobs['backups.cleanup'].run();
  expect([await stages(), drafts().length]).toEqual([1, 1]);
  await expect(db.raw("update users set name = 'Held'")).rejects.toThrow('being restored');
  await expect(restore(runtime, small)).rejects.toThrow('Another restore');
  download.resolve([small]);
  await saving;

  await lock.release();
  const left = [
    'a.gz.finbayes-0123abcd.part',
    'replaced-20270101T000000.000Z.jsonl.gz.0123abcd.part',
    'film.0123abcd.part',
  ];
  for (const name of left) writeFileSync(join(home, name), '');
  await remember('Written after the kill.');
  await runtime.queue.jobs['backups.cleanup'].run();
  expect([await stages(), drafts()]).toEqual([0, ['film.0123abcd.part']]);
});

test('a restore brings back no access that was taken away since the backup', async () => {
  const post = (path, body) => request(`/v1${path}`, { method: 'POST', body: JSON.stringify(body) });
  const statusWith = async (token) =>
    (await request('/v1/me', { headers: { authorization: `Bearer ${token}` } })).status;
  const enter = (body) => request('/sign-in', { method: 'POST', body: JSON.stringify(body) });
  const email = 'ann@example.com';
  const signIn = async (password) => (await enter({ email, password })).status;
  const accept = ({ invitation }, password) => enter({ invitation: invitation.split('=')[1], password });
  const ann = await (await post('/users', { email, name: 'Ann', role: 'admin' })).json();
  await accept(ann, 'the old password');
  const revoked = await (await post('/tokens', { name: 'Leaked' })).json();
  const backup = await backUp(runtime);

  await api(`/tokens/${revoked.id}`, { method: 'DELETE' });
  await api(`/users/${ann.id}`, { method: 'PATCH', body: '{"role":"member"}' });
  await accept(await (await post(`/users/${ann.id}/invitation`, {})).json(), 'the new password');
  const later = await (await post('/tokens', { name: 'Later' })).json();
  await restore(runtime, backup);
  expect([await statusWith(revoked.token), await statusWith(later.token)]).toEqual([401, 200]);
  expect([await signIn('the old password'), await signIn('the new password')]).toEqual([401, 200]);
  expect((await db.raw('select role from users where id = $1', [ann.id])).rows).toEqual([{ role: 'member' }]);

  // An installation that has never seen her cannot tell, unless it is told that nothing has changed.
  const forget = () => db.raw('delete from users where id = $1', [ann.id]);
  await forget();
  expect(await restore(runtime, backup)).toMatchObject({ usersWithoutPassword: 1 });
  expect([await statusWith(ann.token), await signIn('the old password')]).toEqual([401, 401]);
  await forget();
  await restore(runtime, backup, true, { move: true });
  expect([await statusWith(ann.token), await signIn('the old password')]).toEqual([200, 200]);
});

test('triggers come back paused, but for a move', async () => {
  const body = JSON.stringify({ cron: '0 8 1 1 *', timezone: 'UTC', prompt: 'Brief me.' });
  await api('/triggers', { method: 'POST', body });
  const backup = await backUp(runtime);
  expect(await restore(runtime, backup)).toMatchObject({ paused: { triggers: 1 } });
  expect((await api('/triggers')).items).toMatchObject([{ status: 'paused' }]);
  await api('/restore?replace=true&move=true', { method: 'POST', body: backup });
  expect((await api('/triggers')).items).toMatchObject([{ status: 'active' }]);
  await restore(runtime, small);
});

test('a chat goes on from the backup, and not from the turns that its worker remembers', async () => {
  play({ text: 'Yes.' });
  const { sessionId } = await ask('Kept');
  const backup = await backUp(runtime);
  await ask('Replaced', { sessionId });
  await asleep();
  await restore(runtime, backup);
  const run = await ask('Last', { sessionId });
  expect(wordsIn(model.requests.at(-1))).toMatch(/Kept.*Last/s);
  expect(wordsIn(model.requests.at(-1))).not.toContain('Replaced');
  expect((await api(`/runs/${run.id}/requests/1`)).system).toBeTruthy();
});

test('a run under way resumes once, and the worker that had it writes no more', async () => {
  const [asked, late] = [deferred(), deferred()];
  play(
    () => {
      asked.resolve();
      return late.promise;
    },
    { text: 'Resumed.' },
  );
  const run = await send('Slow');
  await asked.promise;
  await restore(runtime, await backUp(runtime));
  late.resolve({ text: 'Stale.' });
  expect(await ended(run)).toMatchObject({ status: 'completed', answer: 'Resumed.' });
  expect(typesOf(await eventsOf(run)).filter((type) => type === 'run.finished')).toHaveLength(1);
});

test("ids are not given twice, the log stays append-only, and another program's table is left alone", async () => {
  await db.raw('create table theirs as select 1');
  const { id } = await remember('Erased.');
  await db.raw('delete from memories where id = $1', [id]);
  const backup = await backUp(runtime);
  await restore(runtime, backup);
  expect((await remember('New.')).id).toBeGreaterThan(id);
  await expect(db.raw('delete from events')).rejects.toThrow('append-only');
  expect([tablesIn(backup).theirs, (await db.raw('select from theirs')).rowCount]).toEqual([undefined, 1]);
});

test('a backup of an earlier schema is migrated', async () => {
  const old = backupOf([
    { ...linesIn(small)[0], migrations: 1, sequences: {}, secretPrint: 'another' },
    { table: 'users', columns: ['id', 'name', 'email'] },
    ['owner', 'Early', 'owner@finbayes.invalid'],
    { rows: 1 },
  ]);
  expect(await restore(runtime, old)).toMatchObject({ rows: 1, isSameSecret: false });
  expect((await db.raw('select name, disabled from users')).rows).toEqual([{ name: 'Early', disabled: false }]);
  expect((await ask('Hello')).status).toBe('completed');
});

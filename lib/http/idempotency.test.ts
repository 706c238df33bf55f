import { expect, test } from 'vitest';
import { invite, request, runtime, send } from '@/testing/uses';

const { db } = runtime;

async function post(path, key, body?, token = runtime.settings.token) {
  const headers = { authorization: `Bearer ${token}`, ...(key && { 'idempotency-key': key }) };
  const response = await request(`/v1${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  return { ...(await response.json()), status: response.status };
}

const guest = (name) => ({ email: `${name}@example.com`, name, role: 'member' });

test.each([
  ['/backtests', { symbols: ['AAPL'], from: '2020-01-01', to: '2020-03-01' }],
  ['/reviews', undefined],
  ['/triggers', { cron: '0 8 * * *', timezone: 'UTC', prompt: 'Brief me' }],
  ['/tokens', { name: 'Script' }],
])('%s acts once for one key, at the same time or later, and each time without one', async (path, body) => {
  const count = async () => (await send('GET', path)).items.length;
  const before = await count();
  const [first, second] = await Promise.all([post(path, path, body), post(path, path, body)]);
  expect(first.status).toBeLessThan(300);
  expect([second, await post(path, path, body)]).toEqual([first, first]);
  expect(await count()).toBe(before + 1);
  await Promise.all([post(path, '', body), post(path, '', body)]);
  expect(await count()).toBe(before + 3);
});

test("a repeat gives an invitation's link again, which is not stored in the clear", async () => {
  const first = await post('/users', 'invite', guest('again'));
  expect(await post('/users', 'invite', guest('again'))).toEqual(first);
  const { rows } = await db.raw('select * from idempotency_keys');
  expect(JSON.stringify(rows)).not.toContain(first.invitation.split('=')[1]);
});

test('of two invitations to one address with no key, one is refused', async () => {
  const both = await Promise.all([post('/users', '', guest('both')), post('/users', '', guest('both'))]);
  expect(both.map(({ status }) => status < 300 || status).sort()).toEqual([409, true]);
});

test('a key belongs to one user and one request for a day, and a refusal frees it', async () => {
  const file = { path: 'keyed.md', content: 'One' };
  expect(await post('/files', 'file', { ...file, path: '../out' })).toMatchObject({ status: 400 });
  const saved = await post('/files', 'file', file);
  expect(saved).toMatchObject({ status: 200, version: 1 });
  const next = { ...file, basedOn: 1 };
  expect(await post('/files', 'file', next)).toMatchObject({ status: 409 });
  const theirs = await post('/files', 'file', file, (await invite()).token);
  expect([theirs.status, theirs.id === saved.id]).toEqual([200, false]);
  await db.raw("update idempotency_keys set created_at = now() - interval '25 hours'");
  expect(await post('/files', 'file', next)).toMatchObject({ version: 2 });
});

test('a request that a crash cut off is not made again unasked', async () => {
  await post('/tokens', 'crashed', { name: 'Crashed' });
  await db.raw("update idempotency_keys set reply = null, created_at = now() - interval '2 minutes'");
  expect((await post('/tokens', 'crashed', { name: 'Crashed' })).error.message).toMatch(/whether it took effect/);
});

test('a repeated message gives its run as it is now', async () => {
  const { id } = await post('/runs', 'run', { message: '/calculate 1 + 1' });
  expect(await post('/runs?wait=30', 'run', { message: '/calculate 1 + 1' })).toMatchObject({
    id,
    stopReason: 'command',
  });
});

import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { sourceCache } from '@/db/schema/prices';
import { atEnd, testDatabase } from '@/testing/database';
import { startSite } from '@/testing/site';
import { pruneCache } from './cache';
import { openGateway, rateLimit } from './gateway';

const db = await testDatabase();
const gateway = openGateway(db, { env: {}, offline: false });
const signal = AbortSignal.any([]);

async function clientOf(answer, host = (_url) => ({})) {
  const site = await startSite(answer);
  atEnd(site.close);
  return gateway.client({ name: 'Acme', origin: site.url, rate: { requests: 9, seconds: 1 }, ...host(site.url) });
}

test("a mirror takes the place of each of a source's origins, and gets its headers and keys", async () => {
  const echo = ({ url, headers }, response) => response.end(`${url} ${headers['user-agent']}`);
  const host = (url) => ({ mirror: `${url}/mirror/`, headers: { 'user-agent': 'Me' }, secrets: { key: 'k' } });
  const client = await clientOf(echo, host);
  expect(await client.text('https://other.example/a?b=1', signal)).toBe('/mirror/a?b=1&key=k Me');
});

test('an address that cannot be used is not quoted with its keys', async () => {
  const host = (url) => ({ mirror: url.replace('//', '//me:hush@'), secrets: { key: 'hush' } });
  const client = await clientOf((_, response) => response.end(), host);
  const failure = await client.text('/a', signal).catch(({ message }) => message);
  expect(failure).toMatch(/^Acme cannot be reached/);
  expect(failure).not.toContain('hush');
});

test('the size limit counts what a body unpacks to', async () => {
  const packed = (_, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(2e6)));
  const client = await clientOf(packed, () => ({ maxMegabytes: 1 }));
  await expect(client.text('/', signal)).rejects.toThrow('Acme answered with more than 1 MB.');
});

test('no more requests start in a window than the source allows, whichever process makes them', async () => {
  const acquireSlot = (signal) => rateLimit(db, 'Acme', { requests: 2, seconds: 0.05 })(signal);
  const start = Date.now();
  const waits = await Promise.all([0, 1, 2, 3, 4].map(() => acquireSlot(signal).then(() => Date.now() - start)));
  waits.sort((a, b) => a - b);
  // A timer may fire a millisecond early.
  expect(waits.map((wait, index) => wait >= Math.floor(index / 2) * 50 - 2)).not.toContain(false);
});

test('a request that would wait too long for its turn is refused, and not sent', async () => {
  const answer = vi.fn((_, response) => response.end('ok'));
  const client = await clientOf(answer, () => ({ rate: { requests: 1, seconds: 60 } }));
  await client.text('/', signal);
  await expect(client.text('/', signal)).rejects.toThrow('all the requests that it allows');
  expect(answer).toHaveBeenCalledOnce();
});

test('pruning drops what is too old, then the oldest of what does not fit', async () => {
  const copy = (days) => ({ key: `${days}`, value: 'x'.repeat(1000), fetchedAt: new Date(Date.now() - days * 864e5) });
  const keys = async () => (await db.select().from(sourceCache)).map(({ key }) => key).sort();
  await db.insert(sourceCache).values([1, 2, 3, 181].map(copy));
  await gateway.cache('new').read({ key: 'one', signal, freshFor: 1, load: async () => 1 });
  expect(await keys()).toEqual(['1', '2', '3', 'new/one']);
  await pruneCache(db, 2500);
  expect(await keys()).toEqual(['1', '2', 'new/one']);
});

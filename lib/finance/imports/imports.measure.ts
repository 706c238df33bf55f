// Prints the figures in docs/data.md. Run it with MEASURE=1.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { addUser, testDatabase } from '@/testing/database';
import { createPriceImports } from './price-imports';

const day = (index) => new Date(Date.UTC(1880, 0, 1 + index)).toISOString().slice(0, 10);
const prices = (index) => [1, 2, 0, 1.5].map((part) => (100 + part + Math.sin(index)).toFixed(6)).join();
const table = (rows, row) =>
  Buffer.from(
    ['Date,Symbol,Open,High,Low,Close,Volume,Note', ...Array.from({ length: rows }, (_, n) => row(n))].join('\n'),
  );

const FILES = {
  'a year': table(252, (n) => `${day(n)},S0,${prices(n)},1000000,`),
  '50,000 days': table(50_000, (n) => `${day(n)},S0,${prices(n)},1000000,${'x'.repeat(330)}`),
  '50 symbols': table(295_000, (n) => `${day(Math.floor(n / 50))},S${n % 50},${prices(n)},1000000,`),
};

test('what an import holds up', { timeout: 600_000 }, async () => {
  const db = await testDatabase();
  const figures = {};
  for (const [name, bytes] of Object.entries(FILES)) {
    const ownerId = await addUser(db);
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    const began = performance.now();
    let [done, slowestQuery] = [false, 0];
    const importing = createPriceImports(db)
      .add(ownerId, bytes, { symbol: 'S0' })
      .finally(() => {
        done = true;
      });
    while (!done) {
      const asked = performance.now();
      await db.raw('select 1');
      slowestQuery = Math.max(slowestQuery, performance.now() - asked);
      await setTimeout(5);
    }
    expect((await importing).imported).toBeGreaterThan(250);
    figures[name] = {
      megabytes: Number((bytes.length / 2 ** 20).toFixed(1)),
      ms: Math.round(performance.now() - began),
      'loop delay, p99': Math.round(delay.percentile(99) / 1e6),
      'loop delay, max': Math.round(delay.max / 1e6),
      'slowest query': Math.round(slowestQuery),
    };
  }
  console.table(figures);
});

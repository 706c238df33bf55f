import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';
import { chartOf } from '@/testing/yahoo-server';

const db = await testDatabase();
const ACME = { symbol: 'ACME' };
const THEN = { asOf: '2024-03-03' };

async function setUp() {
  const finance = await testFinance(db);
  const closes = { '2024-02-29': 99, '2024-03-01': 101, '2024-03-04': 102, '2024-03-05': 10_200 };
  const events = { splits: { '2024-03-04': 4 }, dividends: { '2024-03-01': 0.25, '2024-03-05': 1 } };
  finance.yahoo.answers.ACME = chartOf(closes, events);
  return finance;
}

test('before a split, prices and dividends read as they were quoted, and nothing later shows', async () => {
  const { call } = await setUp();
  const history = await call('price_history', { ...ACME, to: '2025' }, THEN);
  expect(history).toMatchObject({
    series: { closes: [396, 404] },
    dividends: [{ date: '2024-03-01', amount: 1 }],
    splits: [],
    dataEnds: '2024-03-01',
    suspect: undefined,
    fetchedAt: undefined,
  });
  expect(await call('quote', ACME, THEN)).toMatchObject({ date: '2024-03-01', price: 404 });
  expect(await call('quote', ACME, { asOf: '2024-03-04' })).toMatchObject({ price: 102, previous: { close: 101 } });
});

test('an error tells nothing of later days', async () => {
  const { call } = await setUp();
  await expect(call('price_history', { ...ACME, from: '2024-03-04' }, THEN)).rejects.toThrow('02-29 to 2024-03-01,');
  const failureOf = (symbol) => call('quote', { symbol }, { asOf: '2020-01-01' }).catch(({ message }) => message);
  expect(await failureOf('ACME')).toBe((await failureOf('NONE')).replace('NONE', 'ACME'));
});

test("an import's listed splits are undone, and the model is told that others may not be", async () => {
  const { call, imports, ownerId, yahoo } = await setUp();
  const file = 'Date,Close,Stock Splits\n2024-03-01,400,0\n2024-03-04,101,4';
  await imports.add(ownerId, Buffer.from(file), ACME);
  const note = expect.stringContaining('restated');
  expect(await call('quote', ACME, THEN)).toMatchObject({ source: 'import', price: 400, note });
  expect(yahoo.requests).toEqual([]);
});

test('a pinned series has its splits and every suspect jump', async () => {
  const { viewsAsOf } = await setUp();
  expect(await viewsAsOf(undefined).prices.pinned('ACME', 'yahoo', AbortSignal.any([]))).toMatchObject({
    splits: [{ date: '2024-03-04', ratio: 4 }],
    suspect: [{ date: '2024-03-05', from: 102, to: 10_200 }],
  });
});

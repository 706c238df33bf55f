import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';

const { call, toolbox, importCloses } = await testFinance(await testDatabase(), { offline: true });
const history = (input) => call('price_history', input);

await importCloses('ACME', {
  '2022-12-30': 9,
  '2023-01-03': 10,
  '2023-02-01': 8,
  '2023-02-28': 12.5,
  '2024-01-31': 12,
});

test("both ends are included, and a trading day's change starts from its own close", async () => {
  expect(await history({ symbol: 'ACME', from: '2023-01-03', to: '2023-02-28' })).toMatchObject({
    first: { date: '2023-01-03', close: 10 },
    last: { date: '2023-02-28', close: 12.5 },
    low: { date: '2023-02-01', close: 8 },
    beforeRange: { date: '2022-12-30', close: 9 },
    change: 0.25,
    count: 3,
  });
});

test.each([
  ['2023', { date: '2022-12-30', close: 9 }, 12.5 / 9 - 1],
  ['2023-01-01', { date: '2022-12-30', close: 9 }, 12.5 / 9 - 1],
  ['2023-02', { date: '2023-01-03', close: 10 }, 0.25],
  ['2023-02-01', { date: '2023-02-01', close: 8 }, 0.5625],
  ['2023-02-04', { date: '2023-02-01', close: 8 }, 0.5625],
  ['1990', { date: '2022-12-30', close: 9 }, 12.5 / 9 - 1],
])('from %s, the change starts at %j', async (from, base, change) => {
  expect(await history({ symbol: 'ACME', from, to: '2023' })).toMatchObject({
    base,
    change: expect.closeTo(change, 5),
  });
});

test('each tool that takes a range gives a year the same return', async () => {
  const year = { from: '2020', to: '2020' };
  const { change } = await history({ symbol: 'AAPL', ...year });
  const { results } = await call('compare_returns', { symbols: ['AAPL', 'MSFT'], ...year });
  const risk = await call('risk', { symbol: 'AAPL', ...year });
  expect([change, results[0].change, risk.change]).toEqual(Array(3).fill(expect.closeTo(0.823, 3)));
});

test.each([
  [{ from: '1990-01-01', to: '2090-01-01' }, [9, 10, 8, 12.5, 12]],
  [{ from: '2023', to: '2023' }, [10, 8, 12.5]],
  [{ from: '2023-02', to: '2023-02' }, [8, 12.5]],
  [{}, [8, 12.5, 12]],
  [{ from: '', to: '2023-01-15' }, [9, 10]],
  [{ from: '', to: '2023-1-15' }, [9, 10]],
])('the range %j holds %j', async (range, closes) => {
  expect((await history({ symbol: 'ACME', ...range })).series.closes).toEqual(closes);
});

test.each([
  ['2023-1', '2023-01'],
  ['2023-01-1', '2023-01-01'],
])('%s is read as %s', async (typed, meant) => {
  expect(await history({ symbol: 'ACME', from: typed })).toEqual(await history({ symbol: 'ACME', from: meant }));
  expect(await history({ symbol: 'ACME', to: typed })).toEqual(await history({ symbol: 'ACME', to: meant }));
});

test.each([
  [{ from: '2023-02-30' }, /from: must be a date such as/],
  [{ to: 'yesterday' }, /to: must be a date such as/],
  [{ from: '2024', to: '2023' }, /Swap them/],
  [{ symbol: 'Acme Inc' }, /one ticker/],
  [{ symbol: '../ACME' }, /one ticker/],
])('%j is refused with a hint', async (input, hint) => {
  await expect(history({ symbol: 'ACME', ...input })).rejects.toThrow(hint);
});

test('a negative price gives no NaN, and a move from it has no change', async () => {
  await importCloses('WTI', { '2020-04-17': 20, '2020-04-20': -37, '2020-04-21': 9 });
  expect(await history({ symbol: 'WTI', to: '2020-04-20' })).toMatchObject({ change: -2.85, low: { close: -37 } });
  expect(await history({ symbol: 'WTI', from: '2020-04-20' })).toMatchObject({ change: null, suspect: undefined });
  expect((await call('quote', { symbol: 'WTI' })).change).toBeNull();
});

test('a 100-fold jump is flagged in the ranges that hold it, which have no change', async () => {
  await importCloses('MIXED', { '2022-05-05': 0.15, '2022-05-06': 15, '2022-05-09': 16 });
  const { suspect, note, change } = await history({ symbol: 'MIXED' });
  expect(suspect).toEqual([{ date: '2022-05-06', from: 0.15, to: 15 }]);
  expect([change, note]).toEqual([null, expect.stringContaining('Suspect')]);
  expect(await history({ symbol: 'MIXED', from: '2022-05-06' })).toMatchObject({
    suspect: undefined,
    change: 0.066667,
  });
  expect((await call('quote', { symbol: 'MIXED' }, { asOf: '2022-05-06' })).change).toBeNull();
});

test('a jump between the close before a month and its first day breaks that month', async () => {
  await importCloses('EDGE', { '2022-04-29': 0.15, '2022-05-02': 15, '2022-05-03': 16 });
  expect((await history({ symbol: 'EDGE', from: '2022-05' })).change).toBeNull();
});

test("Apple's real halving in the sample costs it no return", async () => {
  expect((await history({ symbol: 'AAPL', from: '2000', to: '2000' })).change).toBeCloseTo(-0.71, 2);
});

test('the model reads ten years in a few lines, and the chart gets every day', async () => {
  const output = await history({ symbol: 'AAPL', from: '2013', to: '2022' });
  const summary = toolbox.get('price_history').summarize(output);
  expect(output.series.closes).toHaveLength(2516);
  expect(Object.keys(summary.closes)).toHaveLength(9);
  // The costliest tokenizers spend a token on each digit and sign.
  const pieces = JSON.stringify(summary).match(/[A-Za-z]{1,5}|["{}:,]{1,3}|\S/g);
  expect(pieces.length).toBeLessThan(600);
});

test('the schemas use only the keywords that every provider accepts', () => {
  const properties = [...toolbox.values()].flatMap(({ definition }) =>
    Object.values(definition.inputSchema.properties),
  );
  const keywords = new Set(properties.flatMap(Object.keys));
  const accepted = 'anyOf default description enum items maximum maxItems maxLength minimum minItems minLength type';
  expect(accepted.split(' ')).toEqual(expect.arrayContaining([...keywords]));
});

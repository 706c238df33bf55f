import { describe, expect, test } from 'vitest';
import { addUser, testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';
import { chartOf } from '@/testing/yahoo-server';
import { SAMPLE_DATES, sampleListings } from './sample/listings';

const db = await testDatabase();
const IMPORTED = { '2024-03-01': 10, '2024-03-04': 11 };
const LIVE = chartOf({ '2024-02-01': 19, '2024-03-04': 21, '2024-03-05': 22 });

describe('with an import', () => {
  async function setUp() {
    const finance = await testFinance(db);
    await finance.importCloses('AAPL', IMPORTED);
    finance.yahoo.answers.AAPL = LIVE;
    const history = (range, context) =>
      finance.call('price_history', { symbol: 'AAPL', from: '2000', ...range }, context);
    return { ...finance, history };
  }

  test('a range that ends within it is answered with no request', async () => {
    const { yahoo, history } = await setUp();
    expect(await history({ to: '2024-03-04' })).toMatchObject({ source: 'import', series: { closes: [10, 11] } });
    expect(yahoo.requests).toEqual([]);
  });

  test('past its end, or before its start, Yahoo answers alone', async () => {
    const { history } = await setUp();
    expect(await history({ to: '2024-03-05' })).toMatchObject({ source: 'yahoo', series: { closes: [19, 21, 22] } });
    expect(await history({ to: '2024-02-15' })).toMatchObject({ source: 'yahoo', count: 1 });
  });

  test.each([
    ['price_history', { from: '2000' }],
    ['quote', {}],
  ])(
    'when Yahoo fails, the later of it and the copy that %s stored answers, and names the outage',
    async (tool, range) => {
      const { yahoo, ageCache, history, call, importCloses } = await setUp();
      await call(tool, { symbol: 'AAPL', ...range });
      await ageCache(16);
      yahoo.answers.AAPL = (response) => response.writeHead(503).end();
      const outage = 'Yahoo Finance answered HTTP 503.';
      expect(await history()).toMatchObject({ source: 'yahoo', stale: true, last: { close: 22 }, outage });
      await importCloses('AAPL', { ...IMPORTED, '2024-03-06': 12 });
      expect(await history()).toMatchObject({ source: 'import', last: { close: 12 }, outage });
    },
  );

  test('a symbol that Yahoo does not know is no outage', async () => {
    const { yahoo, history } = await setUp();
    yahoo.answers = {};
    expect(await history()).toMatchObject({ source: 'import', outage: undefined });
  });

  test('the sample is never used, even for days that only it has', async () => {
    const { yahoo, history } = await setUp();
    yahoo.answers = {};
    await expect(history({ to: '2010' })).rejects.toThrow(/imported file has AAPL from 2024-03-01 to 2024-03-04/);
  });

  test('another user does not see it', async () => {
    const { history } = await setUp();
    expect((await history({ to: '2024-03-04' }, { ownerId: await addUser(db) })).source).toBe('yahoo');
  });
});

test('the sample does not fill in for days that Yahoo lacks', async () => {
  const { yahoo, call } = await testFinance(db);
  yahoo.answers.AAPL = LIVE;
  await expect(call('price_history', { symbol: 'AAPL', to: '2010' })).rejects.toThrow(/Yahoo Finance has AAPL from/);
});

test('while Yahoo fails, a search finds what is cached, with its last date', async () => {
  const { yahoo, call } = await testFinance(db);
  yahoo.answers.ACME = LIVE;
  await call('quote', { symbol: 'ACME' });
  const output = await call('search_symbols', { query: 'acme inc' });
  expect(output).toMatchObject({ storedOnly: true, matches: [{ symbol: 'ACME', lastDate: '2024-03-05' }] });
});

test('that search shows nothing that only another user has looked up', async () => {
  const { yahoo, call } = await testFinance(db);
  yahoo.answers.ACME = LIVE;
  await call('quote', { symbol: 'ACME' });
  const other = { ownerId: await addUser(db) };
  expect((await call('search_symbols', { query: 'acme' }, other)).matches).toEqual([]);
  await call('quote', { symbol: 'ACME' }, other);
  expect((await call('search_symbols', { query: 'acme' }, other)).matches).toMatchObject([{ symbol: 'ACME' }]);
});

describe('offline', () => {
  test('the sample answers, labelled with its last date, and no request is made', async () => {
    const { yahoo, call } = await testFinance(db, { offline: true });
    const labelled = { source: 'sample', dataEnds: '2022-12-28', note: expect.stringContaining('2022-12-28') };
    expect(await call('quote', { symbol: 'MSFT' })).toMatchObject({
      ...labelled,
      date: '2022-12-28',
      price: 233.434,
      change: null,
    });
    const year = await call('price_history', { symbol: '^GSPC', from: '2008', to: '2008' });
    expect(year).toMatchObject({ ...labelled, count: 253, last: { date: '2008-12-31', close: 903.25 } });
    await call('search_symbols', { query: 'apple' });
    expect(yahoo.requests).toEqual([]);
  });

  test('every symbol that the sample lists has a price on each of its days', async () => {
    const { call } = await testFinance(db, { offline: true });
    for (const { symbol } of sampleListings) {
      const { first, last, series } = await call('price_history', { symbol, from: '1900' });
      expect({ first: first.date, last: last.date }).toEqual(SAMPLE_DATES);
      expect(series.closes.every((close) => close > 0)).toBe(true);
    }
  });

  test('a recent range, or a symbol with no data, gets a hint', async () => {
    const { call } = await testFinance(db, { offline: true });
    const recent = call('price_history', { symbol: 'AAPL', from: '2025-01-01' });
    await expect(recent).rejects.toThrow(/from 1990-01-02 to 2022-12-28.*leave out from and to/);
    await expect(call('quote', { symbol: 'NOSUCH' })).rejects.toThrow(
      /FINBAYES_OFFLINE.*price file can be imported.*AAPL/,
    );
  });

  test.each([
    ['apple', 'AAPL'],
    ['S&P 500', '^GSPC'],
    ['sp500', '^GSPC'],
    ['Coca Cola', 'KO'],
    ['Microsoft stock', 'MSFT'],
    ['ge', 'GE'],
  ])('a search for %s finds %s', async (query, symbol) => {
    const { call } = await testFinance(db, { offline: true });
    const { matches } = await call('search_symbols', { query });
    expect(matches[0]).toMatchObject({ symbol, source: 'sample', lastDate: '2022-12-28' });
  });

  test('a quote and a search give the import in place of the sample', async () => {
    const { call, importCloses } = await testFinance(db, { offline: true });
    await importCloses('AAPL', IMPORTED);
    expect(await call('quote', { symbol: 'AAPL' })).toMatchObject({ source: 'import', price: 11, date: '2024-03-04' });
    const { matches } = await call('search_symbols', { query: 'Apple' });
    expect(matches).toMatchObject([{ symbol: 'AAPL', source: 'import', lastDate: '2024-03-04' }]);
  });
});

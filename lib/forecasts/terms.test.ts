import { eq } from 'drizzle-orm';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { priceImports, sourceCache } from '@/db/schema/prices';
import { sampleSeries } from '@/lib/finance/sample/sample';
import { testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';
import { walk } from '@/testing/forecasts';
import { fredAnswers } from '@/testing/market-servers';
import { chartOf } from '@/testing/yahoo-server';
import { checkUndecided } from './edits';
import { ruleInput } from './rules/rule';
import { isHoliday } from './rules/trading-days';
import { draftForecast, judge } from './terms';

const db = await testDatabase();
const signal = AbortSignal.any([]);
afterEach(() => vi.useRealTimers());

// Friday 1 March 2024, after the close.
const PAST = { ...walk('2023-11-01', '2024-02-29'), '2024-03-01': 100 };
const scaled = (closes, by) =>
  Object.fromEntries(Object.entries<number>(closes).map(([date, close]) => [date, close * by]));
const rule = (kind, value, more = {}) => ({ kind, symbol: 'ACME', op: 'above', value, ...more });

async function setUp(answers = {}) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2024-03-01T22:00:00Z') });
  const finance = await testFinance(db);
  const { yahoo, viewsAsOf } = finance;
  yahoo.answers = { ACME: chartOf(PAST), ...answers };
  return {
    ...finance,
    open: (given, resolvesOn = '2024-03-08', asOf?) =>
      draftForecast(viewsAsOf(asOf), ruleInput.parse(given), resolvesOn, signal),
    async later(terms, changed = {}, now = '2024-04-15T22:00:00Z') {
      vi.setSystemTime(now);
      Object.assign(yahoo.answers, changed);
      await db.delete(sourceCache);
      return judge(viewsAsOf(), terms, signal);
    },
  };
}

const acme = (closes, meta?) => ({ ACME: chartOf({ ...PAST, ...closes }, meta) });

async function verdictOf(given, closes, resolvesOn?) {
  const { open, later } = await setUp();
  return later(await open(given, resolvesOn), acme(closes));
}

test('a forecast that waits because its source is down says so, though a stored copy answers', async () => {
  const { open, yahoo, viewsAsOf } = await setUp();
  const terms = await open(rule('close', 105));
  vi.setSystemTime('2024-04-15T22:00:00Z');
  yahoo.answers.ACME = (response) => response.writeHead(503).end();
  const [views, message] = [viewsAsOf(), 'Yahoo Finance answered HTTP 503.'];
  const messageDetail = { message, reason: 'source_status', params: { source: 'Yahoo Finance', status: 503 } };
  const hold = { reason: 'source', symbol: 'ACME', message, messageDetail };
  expect(await judge(views, terms, signal)).toEqual({ hold });
  expect(views.outages()).toEqual({ outages: [message], outagesDetail: [messageDetail] });
});

test.each([
  ['a close above', rule('close', 105), { '2024-03-08': 105.01 }, 1],
  ['a tie is not above', rule('close', 114.95), { '2024-03-08': Math.fround(114.95) }, 0],
  ['nor below', rule('close', 114.95, { op: 'below' }), { '2024-03-08': Math.fround(114.95) }, 0],
  ['a return of exactly the mark', rule('return', 0.1), { '2024-03-08': 110 }, 0],
  ['a fall', rule('return', -0.05, { op: 'below' }), { '2024-03-08': 94 }, 1],
  ['a touch that did not last', rule('touch', 110), { '2024-03-05': 110, '2024-03-08': 100 }, 1],
  ['a touch after the deadline', rule('touch', 110), { '2024-03-08': 109, '2024-03-11': 120 }, 0],
  ['a price below zero', rule('close', 0, { op: 'below' }), { '2024-03-08': -36.98 }, 1],
])('%s', async (_, given, closes, outcome) => {
  expect(await verdictOf(given, closes)).toMatchObject({ outcome });
});

test('a touch goes by the high, and settles before the deadline', async () => {
  const { open, later } = await setUp();
  const terms = await open(rule('touch', 110), '2024-12-31');
  const withHigh = (high) => {
    const answer = acme({ '2024-03-04': 104 });
    const [quote] = answer.ACME.chart.result[0].indicators.quote;
    Object.assign(quote, { high: quote.close.with(-1, high) });
    return answer;
  };
  expect(await later(terms, withHigh(109))).toEqual({ hold: { reason: 'waiting' } });
  expect(await later(terms, withHigh(11_100))).toMatchObject({ hold: { reason: 'suspect' } });
  expect(await later(terms, withHigh(111))).toMatchObject({ outcome: 1, knownOn: '2024-03-04' });
});

test('one symbol against another starts from a day that both traded', async () => {
  const { '2024-03-01': _, ...closed } = scaled(PAST, 5);
  const { open, later } = await setUp({ PEER: chartOf(closed) });
  const terms = await open({ kind: 'outperform', symbol: 'acme', versus: 'peer' });
  expect(terms.opening.map(({ date }) => date)).toEqual(['2024-02-29', '2024-02-29']);
  const peer = (close) => ({ ...acme({ '2024-03-08': 110 }), PEER: chartOf({ ...closed, '2024-03-08': close }) });
  expect([await later(terms, peer(549)), await later(terms, peer(551))]).toMatchObject([
    { outcome: 1 },
    { outcome: 0 },
  ]);
});

describe('a split', () => {
  const split = (close, splits) => ({ ACME: chartOf({ ...scaled(PAST, 1 / 4), '2024-03-08': close }, { splits }) });

  test('leaves the level in the shares of the day it was set', async () => {
    const { open, later } = await setUp();
    expect(await later(await open(rule('close', 110)), split(28, { '2024-03-05': 4 }))).toMatchObject({
      outcome: 1,
      evidence: { readings: [{ value: 112 }], splits: [{ date: '2024-03-05', ratio: 4 }] },
    });
  });

  test('is undone for a backdated forecast', async () => {
    const { open, later } = await setUp(split(27, { '2024-03-05': 4 }));
    vi.setSystemTime('2024-04-01');
    const terms = await open(rule('close', 110), '2024-03-08', '2024-03-01');
    expect([terms.opening, await later(terms)]).toMatchObject([[{ value: 100 }], { outcome: 0 }]);
  });

  test('that the source applied and does not list holds it', async () => {
    const { open, later } = await setUp();
    expect(await later(await open(rule('close', 110)), split(28, {}))).toMatchObject({ hold: { reason: 'restated' } });
  });
});

test.each([
  ['a split that was never applied', { '2024-03-04': 25, '2024-03-08': 26 }, 'suspect'],
  ['a hundredfold jump', { '2024-03-07': 101, '2024-03-08': 10_100 }, 'suspect'],
  ['prices that stop early', { '2024-03-07': 120 }, 'prices_end'],
  ['a month with no prices', { '2024-03-04': 120, '2024-04-04': 120 }, 'gap'],
])('%s leaves it open', async (_, closes, reason) => {
  expect(await verdictOf(rule('close', 110), closes)).toMatchObject({ hold: { reason, symbol: 'ACME' } });
});

test('an unfinished bar settles nothing', async () => {
  const { open, later } = await setUp();
  const regular = { start: Date.parse('2024-03-08T14:30Z') / 1000, end: Date.parse('2024-03-08T21:00Z') / 1000 };
  const [terms, answer] = [
    await open(rule('close', 110)),
    acme({ '2024-03-08': 120 }, { currentTradingPeriod: { regular } }),
  ];
  expect(await later(terms, answer, '2024-03-08T18:00Z')).toMatchObject({ hold: { reason: 'unfinished' } });
  // A late feed still shows a price from before the close. Others know the close, so nothing opens on it.
  expect(await later(terms, answer, '2024-03-08T21:10Z')).toMatchObject({ hold: { reason: 'unfinished' } });
  await expect(open(rule('close', 110))).rejects.toThrow('already known');
  expect(await later(terms, answer, '2024-03-08T22:00Z')).toMatchObject({ outcome: 1 });
});

test('a day that is listed with no price is not taken for a holiday, where the outcome rests on it', async () => {
  const lost = (day) => ({ '2024-03-06': 101, '2024-03-07': 102, '2024-03-08': 103, '2024-03-11': 104, [day]: null });
  const gapAfter = (date) => ({ hold: { reason: 'gap', date } });
  expect(await verdictOf(rule('close', 110), lost('2024-03-08'))).toMatchObject(gapAfter('2024-03-07'));
  expect(await verdictOf(rule('touch', 110), lost('2024-03-07'))).toMatchObject(gapAfter('2024-03-06'));
  expect(await verdictOf(rule('close', 110), lost('2024-03-07'))).toMatchObject({ outcome: 0 });
});

test('a holiday takes the close before it, once a later bar shows that the market was closed', async () => {
  const before = { ...walk('2024-03-04', '2024-03-27'), '2024-03-28': 111 };
  const onGoodFriday = (closes) => verdictOf(rule('close', 110), closes, '2024-03-29');
  expect(await onGoodFriday(before)).toMatchObject({ hold: { reason: 'prices_end' } });
  expect(await onGoodFriday({ ...before, '2024-04-01': 90 })).toMatchObject({
    outcome: 1,
    evidence: { readings: [{ date: '2024-03-28' }] },
  });
});

describe('an import', () => {
  async function opened(given, resolvesOn) {
    const { open, later, importCloses } = await setUp({ ACME: undefined });
    async function save(closes, at) {
      vi.setSystemTime(at);
      const { id } = await importCloses(given.symbol, { ...PAST, ...closes });
      await db
        .update(priceImports)
        .set({ createdAt: new Date(at) })
        .where(eq(priceImports.id, id));
    }
    await save({}, '2024-03-02T12:00Z');
    const terms = await open(given, resolvesOn);
    return (closes, at = '2024-04-15T12:00Z') => save(closes, at).then(() => later(terms));
  }
  const without = (day) => ({ ...walk('2024-03-04', '2024-04-05'), [day]: '' });

  test('that was saved on the day of its last price settles nothing on it, however long ago that was', async () => {
    const after = await opened(rule('close', 110), '2024-03-08');
    expect(await after({ '2024-03-08': 120 }, '2024-03-08T16:00Z')).toMatchObject({ hold: { reason: 'unfinished' } });
    expect(await after({ '2024-03-08': 105 }, '2024-03-09T08:00Z')).toMatchObject({ outcome: 0 });
  });

  test.each([
    ['the deadline', rule('close', 90), '2024-03-08', '2024-03-08', { hold: { reason: 'gap', date: '2024-03-07' } }],
    ['the Friday before it', rule('close', 90), '2024-03-10', '2024-03-08', { hold: { reason: 'gap' } }],
    ['a day that may have touched', rule('touch', 110), '2024-03-15', '2024-03-12', { hold: { reason: 'gap' } }],
    ['a day that decides nothing', rule('close', 90), '2024-03-10', '2024-03-07', { outcome: 1 }],
    ['Good Friday', rule('close', 90), '2024-03-29', '2024-03-29', { outcome: 1 }],
    ['it in Tokyo', rule('close', 90, { symbol: '1.T' }), '2024-03-29', '2024-03-29', { hold: { reason: 'gap' } }],
  ])('that lacks %s', async (_, given, resolvesOn, lacking, verdict) => {
    expect(await (await opened(given, resolvesOn))(without(lacking))).toMatchObject(verdict);
  });
});

test("New York's holidays are the weekdays on which the sample did not trade", async () => {
  const traded = (await sampleSeries('AAPL')).bars.map(({ date }) => date);
  const weekdays = Object.keys(walk(traded[0], traded.at(-1)));
  expect(weekdays.filter((day) => !isHoliday('AAPL', day))).toEqual(traded);
});

test('a forecast that no trading day followed is void', async () => {
  expect(await verdictOf(rule('close', 90), { '2024-03-05': 99 }, '2024-03-04')).toMatchObject({ outcome: null });
});

test('a delisted symbol waits, and no other source stands in for the pinned one', async () => {
  const { open, later, importCloses } = await setUp();
  const terms = await open(rule('close', 110));
  vi.setSystemTime('2024-04-01');
  await importCloses('ACME', { ...PAST, '2024-03-08': 120 });
  const hold = { reason: 'source', message: expect.stringContaining('delisted') };
  expect(await later(terms, { ACME: undefined })).toMatchObject({ hold });
});

test.each([
  ["today's close", rule('close', 110), '2024-03-01'],
  ['the weekend', rule('return', 0), '2024-03-03'],
  ['a level that is already passed', rule('touch', 99), '2024-06-03'],
])('%s is known, and refused', async (_, given, resolvesOn) => {
  await expect((await setUp()).open(given, resolvesOn)).rejects.toThrow('already known');
});

test('old prices give no baseline, and start no return', async () => {
  const { open } = await setUp();
  vi.setSystemTime('2024-06-01');
  expect(await open(rule('close', 110), '2024-07-01')).toMatchObject({ baseline: null });
  await expect(open(rule('return', 0), '2024-07-01')).rejects.toThrow('recent close');
  await expect(open(rule('close', 110), '2024-06-02')).rejects.toThrow('already known');
});

test.each(['DGS10', 'DEXUSEU'])("yesterday's %s is known, though FRED shows it only later", async (symbol) => {
  const yields = [21, 22, 23, 26, 27, 28].map((day) => [`2024-02-${day}`, 4.2, `2024-02-${day}`]);
  const { open, viewsAsOf } = await setUp(fredAnswers(() => yields));
  const on = (period) => open(rule('fred', 4.3, { symbol, period }));
  await expect(on('2024-02-29')).rejects.toThrow('already known');
  const terms = await on('2024-03-04');
  expect(terms.opening).toMatchObject([{ date: '2024-02-28' }]);
  const update = () => checkUndecided(viewsAsOf(), { ...terms, terms }, signal);
  await update();
  vi.setSystemTime('2024-03-05T12:00Z');
  await expect(update()).rejects.toThrow('already known');
});

test('a yield on a holiday is the one before it, once a later one shows that the market was closed', async () => {
  const quoted = (date, value) => [date, value, date];
  const yields = [21, 22, 23, 26, 27, 28].map((day) => quoted(`2024-02-${day}`, 4.2));
  const { open, later } = await setUp(fredAnswers(() => yields));
  const terms = await open(rule('fred', 4.3, { symbol: 'DGS10', period: '2024-03-05' }));
  yields.push(quoted('2024-03-04', 4.4), quoted('2024-03-05', ''));
  expect(await later(terms)).toMatchObject({ hold: { reason: 'unreleased' } });
  yields.push(quoted('2024-03-06', 4.1));
  expect(await later(terms)).toMatchObject({
    outcome: 1,
    evidence: { readings: [{ date: '2024-03-04', value: 4.4 }] },
  });
});

test('a month that was never published voids its forecast', async () => {
  const releases = [['2024-01-01', 3.7, '2024-02-02']];
  const { open, later } = await setUp(fredAnswers(() => releases));
  const terms = await open(rule('fred', 3.85, { symbol: 'UNRATE', period: '2024-02' }));
  releases.push(['2024-03-01', 3.9, '2024-04-05']);
  expect(await later(terms)).toMatchObject({ outcome: null, evidence: { voided: 'no_figure' } });
});

test('a statistic resolves on its first release, and a gap is no zero', async () => {
  const releases: unknown[][] = [['2024-01-01', 3.7, '2024-02-02']];
  const { open, later } = await setUp(fredAnswers(() => releases));
  const jobless = (period) => open(rule('fred', 3.85, { symbol: 'unrate', period }));
  await expect(jobless('2024-01')).rejects.toThrow('already known');
  await expect(jobless('2024-02-29')).rejects.toThrow('rule.period');
  const terms = await jobless('2024-02');
  releases.push(['2024-02-01', '.', '2024-03-04']);
  expect(await later(terms)).toMatchObject({ hold: { reason: 'unreleased' } });
  releases.push(['2024-02-01', 3.9, '2024-03-12'], ['2024-02-01', 3.8, '2024-04-05']);
  expect(await later(terms)).toMatchObject({
    outcome: 1,
    knownOn: '2024-03-12',
    evidence: { readings: [{ value: 3.9 }] },
  });
});

test('a market that is closed is closed, whatever "active" says, and settles only once it is resolved', async () => {
  const market = (prices, closed = true, umaResolutionStatus?) => ({
    7: {
      id: '7',
      slug: 'a',
      outcomes: '["Yes","No"]',
      outcomePrices: JSON.stringify(prices),
      active: true,
      closed,
      umaResolutionStatus,
    },
  });
  const { open, later } = await setUp(market(['0.3', '0.7'], false));
  const terms = await open({ kind: 'polymarket', symbol: '7' });
  expect(terms.baseline).toBe(0.3);
  expect(await later(terms)).toMatchObject({ hold: { reason: 'waiting' } });
  expect(await later(terms, market(['0', '0']))).toMatchObject({ hold: { reason: 'unsettled' } });
  expect(await later(terms, market(['1', '0'], true, 'disputed'))).toMatchObject({ hold: { reason: 'unsettled' } });
  expect(await later(terms, market(['0.5', '0.5'], true, 'resolved'))).toMatchObject({ outcome: null });
  expect(await later(terms, market(['0', '1']))).toMatchObject({ outcome: 0 });
  expect(await later(terms, market(['1', '0']))).toMatchObject({ outcome: 1 });
  await expect(open({ kind: 'polymarket', symbol: '7' }, '2024-06-01')).rejects.toThrow('already known');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignedReturns, converted, growthOf, periodsPerYear, returnsOf } from './returns';
import {
  beta,
  correlation,
  drawdowns,
  expectedShortfall,
  fallsOf,
  maxDrawdown,
  pairedReturns,
  sharpe,
  sortino,
  valueAtRisk,
  volatility,
} from './risk';

const dateOf = (day) => new Date(Date.UTC(2020, 0, 6 + day)).toISOString().slice(0, 10);
const daily = (closes, step = 1) => closes.map((close, day) => ({ date: dateOf(day * step), close }));
const dated = (closes) => Object.entries(closes).map(([date, close]) => ({ date, close }));
const onWeekdays = (closes) => closes.filter((_, day) => day % 7 < 5);
const near = (value) => expect.closeTo(value, 9);
const seeded = { seed: 5, numRuns: 200 };

test("the measures equal empyrical's", () => {
  const own = [0.012, -0.034, 0.007, 0.021, -0.008, 0.015, -0.052, 0.033, 0.004, -0.011, 0.026];
  const market = [0.008, -0.019, 0.001, 0.012, -0.01, 0.006, -0.027, 0.02, 0.007, -0.002, 0.009];
  expect([
    volatility(own, 252),
    sharpe(own, 252, 0.0252),
    sortino(own, 252, 0.0252),
    valueAtRisk(own, 0.95),
    expectedShortfall(own, 0.8),
    beta(own, market),
    correlation(own, market),
  ]).toEqual(
    [0.40996931149, 0.66497216786, 0.89323363013, -0.043, -0.03233333333, 1.7862623648, 0.96998772862].map(near),
  );
});

test('a fall runs from a peak to its recovery, and not from the high to an earlier low', () => {
  expect(fallsOf(daily([80, 40, 60, 80, 128, 96, 112]))).toEqual([
    { depth: -0.5, peak: dateOf(0), trough: dateOf(1), recovered: dateOf(3), days: 3 },
    { depth: -0.25, peak: dateOf(4), trough: dateOf(5), recovered: null, days: 2 },
  ]);
});

test('a holiday in one market folds into the next shared return', () => {
  const own = dated({ '2020-01-06': 100, '2020-01-07': 50, '2020-01-08': 125 });
  const other = dated({ '2020-01-03': 1, '2020-01-06': 10, '2020-01-08': 15 });
  expect(alignedReturns([own, other])).toEqual({ dates: ['2020-01-08'], returns: [[0.25], [0.5]] });
});

test('steps to and from a negative price have no return, and the drawdown passes 100%', () => {
  const oil = daily([16, 20, -40, 10, 15]);
  expect(returnsOf(oil)).toEqual([0.25, 0.5]);
  expect(maxDrawdown(oil)).toBe(-3);
  expect(growthOf(oil.slice(2))).toEqual({ change: null, perYear: null });
});

test('a year has as many periods as the bars say', () => {
  const flat = Array(60).fill(1);
  const calendars = [daily(flat), onWeekdays(daily(flat)), daily(flat, 7), daily(flat, 30), daily(flat, 365)];
  expect(calendars.map(periodsPerYear)).toEqual([365, 252, 52, 12, 1]);
});

test('growth is compounded by the calendar, and less than a year is not scaled up', () => {
  expect(growthOf(dated({ '2016-01-01': 1, '2020-01-01': 16 }))).toEqual({ change: 15, perYear: near(1) });
  expect(growthOf(dated({ '2020-01-01': 1, '2020-07-01': 2 })).perYear).toBeNull();
});

test('a rate is carried over a holiday, but neither back in time nor past its data', () => {
  const closes = dated({ '2020-01-01': 10, '2020-01-02': 10, '2020-01-03': 20, '2020-02-03': 10 });
  expect(converted(closes, dated({ '2020-01-02': 2 }))).toEqual(dated({ '2020-01-02': 20, '2020-01-03': 40 }));
});

test('a market that hears the news a day late is paired by the week, which shows the link', () => {
  const news = fc.sample(fc.integer({ min: -20, max: 20 }), { seed: 1, numRuns: 700 });
  let level = 1000;
  const here = onWeekdays(daily(news.map((move) => (level += move))));
  const late = here.slice(1).map(({ date }, day) => ({ date, close: here[day].close }));
  const abroad = late.filter((_, day) => day % 30 > 0);
  const { perYear, returns } = pairedReturns([here, abroad]);
  expect(perYear).toBe(52);
  expect(correlation(...returns)).toBeGreaterThan(0.6);
  expect(correlation(...alignedReturns([here, abroad]).returns)).toBeLessThan(0.2);
  expect(pairedReturns([here, here]).perYear).toBe(252);
});

const cents = (min) => fc.array(fc.integer({ min, max: 100_000 }), { maxLength: 40 });

test('no prices, however few, flat or negative, give NaN or infinity', () => {
  const property = fc.property(fc.oneof(cents(-50_000), fc.array(fc.integer({ min: -1, max: 2 }))), (prices) => {
    const closes = daily(prices, 30);
    const own = returnsOf(closes);
    const figures = [
      ...[volatility, sharpe, sortino].map((measure) => measure(own, 12, 0)),
      ...[valueAtRisk(own), expectedShortfall(own), beta(own, own), correlation(own, own)],
      ...[...Object.values(growthOf(closes)), ...drawdowns(closes)],
    ];
    expect(figures.filter((figure) => figure !== null && !Number.isFinite(figure))).toEqual([]);
  });
  fc.assert(property, seeded);
});

test('the deepest fall is the worst return between any two days in order', () => {
  const property = fc.property(cents(1), (prices) => {
    const worst = Math.min(0, ...prices.flatMap((from, day) => prices.slice(day).map((to) => to / from - 1)));
    expect([maxDrawdown(daily(prices)), fallsOf(daily(prices))[0]?.depth ?? 0]).toEqual([worst, worst]);
  });
  fc.assert(property, seeded);
});

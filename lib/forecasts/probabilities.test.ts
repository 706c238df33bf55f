import fc from 'fast-check';
import { expect, test } from 'vitest';
import { walk } from '@/testing/forecasts';
import { normalTail } from './base-rate';
import { beliefsAfter, pooled } from './belief';
import { timeWeighted } from './ledger';
import { draftFromPrices } from './terms';

const SEEDED = { seed: 6, numRuns: 100 };
const chance = fc.double({ min: 0.001, max: 0.999, noNaN: true });
const span = { madeOn: '2024-03-01', resolvesOn: '2024-03-08' };

const seriesOf = (closes) => ({
  ...({ symbol: 'ACME', source: 'import', adjustedFor: 'splits' } as const),
  bars: Object.entries<number>(closes).map(([date, close]) => ({ date, close })),
  splits: [],
});
const rateOf = (closes, kind, op, value) =>
  draftFromPrices({ kind, symbol: 'ACME', op, value }, [seriesOf(closes)], span).baseRate;
const WALK = { ...walk('2023-03-01', '2024-02-29'), '2024-03-01': 100 };

test('the normal tail has its tabled values', () => {
  expect([-1, 0, 1.959964].map(normalTail)).toEqual([0.841345, 0.5, 0.025].map((value) => expect.closeTo(value, 5)));
});

test('a frequency counts overlapping windows, and its sample only those that fit side by side', () => {
  // 105 closes that alternate, so that five days on the price is up exactly when it started low.
  const days = Object.keys(WALK).slice(-105);
  const closes = Object.fromEntries(days.map((date, index) => [date, index % 2 ? 102 : 100]));
  expect(rateOf(closes, 'return', 'above', 0.01)).toMatchObject({
    tradingDays: 5,
    history: { frequency: 0.5, windows: 100, independent: 20, interval90: [0.3274, 0.6726] },
    // ln(1.01) / (ln(1.02) * sqrt(104 / 103) * sqrt(5)) is 0.2236 deviations.
    model: { probability: 0.4115 },
    probability: 0.4558,
  });
});

test('a further level is no likelier, and a touch no less likely than a close', () => {
  const level = fc.double({ min: 100.1, max: 130, noNaN: true });
  fc.assert(
    fc.property(level, level, (a, b) => {
      const at = (kind, value) => rateOf(WALK, kind, 'above', value).probability;
      expect(at('close', Math.max(a, b))).toBeLessThanOrEqual(at('close', Math.min(a, b)));
      expect(at('touch', a)).toBeGreaterThanOrEqual(at('close', a));
      expect(at('close', a) + rateOf(WALK, 'close', 'below', a).probability).toBeCloseTo(1, 2);
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

test('a negative price or an unapplied split in the history is left out of the rate', () => {
  const { model } = rateOf(WALK, 'close', 'above', 102);
  const doubled = Object.entries<number>(WALK).map(([date, close]) => [date, date < '2023-06' ? close * 2 : close]);
  for (const closes of [{ ...WALK, '2023-04-20': -36.98 }, Object.fromEntries(doubled)]) {
    expect(rateOf(closes, 'close', 'above', 102).model.volatility).toBeCloseTo(model.volatility, 2);
  }
  expect(rateOf(walk('2024-02-15', '2024-03-01'), 'close', 'above', 102)).toBeNull();
});

test('evidence multiplies the odds, in any order', () => {
  expect(beliefsAfter(0.2, [4, 3])).toEqual([expect.closeTo(0.5), expect.closeTo(0.75)]);
  const ratios = fc.array(fc.double({ min: 0.1, max: 10, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(chance, ratios, (prior, each) => {
      expect(beliefsAfter(prior, each).at(-1)).toBeCloseTo(beliefsAfter(prior, each.toReversed()).at(-1), 9);
    }),
    SEEDED,
  );
});

test('a pool is the geometric mean of the odds, and the same for the opposite question', () => {
  expect(pooled([0.5, 0.9])).toBeCloseTo(0.75);
  fc.assert(
    fc.property(fc.array(chance, { minLength: 2 }), (each) => {
      expect(pooled(each) + pooled(each.map((value) => 1 - value))).toBeCloseTo(1, 9);
    }),
    SEEDED,
  );
});

test('repeating a probability, or changing it after the end, changes no score', () => {
  fc.assert(
    fc.property(
      chance,
      chance,
      fc.integer({ min: 0, max: 100 }),
      fc.integer({ min: 0, max: 100 }),
      (p, late, again, end) => {
        const updates = [
          [p, 0],
          [p, again],
          [late, 100],
        ].map(([probability, at]) => ({ probability, at: new Date(at) }));
        expect(timeWeighted(updates, new Date(end), 1)).toEqual({
          brier: expect.closeTo((1 - p) ** 2, 9),
          logLoss: expect.closeTo(-Math.log(p), 9),
        });
      },
    ),
    SEEDED,
  );
});

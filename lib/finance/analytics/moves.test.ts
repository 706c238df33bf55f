import fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjustForSplits } from '../series';
import { changeBetween, jumpsIn, stepsAtSplits, suspectJumps, withoutNoise } from './moves';

const barsOf = (closes) => closes.map((close, index) => ({ date: `2024-01-${10 + index}`, close }));

test('a price in cents comes back from a 32-bit float', () => {
  const property = fc.property(
    fc.integer({ min: -800_000, max: 800_000 }),
    (cents) => withoutNoise(Math.fround(cents / 100)) === cents / 100,
  );
  fc.assert(property, { seed: 1 });
});

test('a change is a finite number or none', () => {
  const price = fc.integer({ min: -1e6, max: 1e6 }).map((cents) => cents / 100);
  const property = fc.property(price, price, (from, to) =>
    from > 0 ? Number.isFinite(changeBetween(from, to)) : changeBetween(from, to) === null,
  );
  fc.assert(property, { seed: 1 });
});

test('adjusting for a split removes its step, and is not wanted twice', () => {
  const property = fc.property(
    fc.constantFrom(0.05, 0.5, 1.25, 2, 7),
    fc.integer({ min: 1, max: 999 }),
    (ratio, close) => {
      const bars = barsOf([close * ratio, close * 1.02]);
      const splits = [{ date: bars[1].date, ratio }];
      const adjusted = adjustForSplits(bars, splits);
      expect([stepsAtSplits(bars, splits), stepsAtSplits(adjusted, splits)]).toEqual([true, false]);
      expect(adjusted[0].close).toBeCloseTo(close);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('halving overnight is suspect; a crash of a third, or doubling in a year, is not', () => {
  expect(suspectJumps(barsOf([100, 51, 34]))).toEqual([{ date: '2024-01-11', from: 100, to: 51 }]);
  expect(suspectJumps([{ date: '2023-01-10', close: 40 }, ...barsOf([100])])).toEqual([]);
});

const calm = Array.from({ length: 12 }, (_, day) => ({ date: `2024-01-${10 + day}`, close: 100, volume: 1000 }));

test.each([
  ['a halving on the doubled volume of a split', { close: 50, volume: 2500 }, {}, 1],
  ['a halving on twenty times the volume', { close: 50, volume: 20_000 }, {}, 0],
  ['a halving within the day', { close: 50, high: 98, low: 48 }, {}, 0],
  ['a hundredth on any volume', { close: 1, volume: 1e9, high: 100, low: 1 }, {}, 1],
  ['an index that doubles', { close: 210 }, { symbol: '^VIX' }, 0],
  ['a halving that a dividend explains', { close: 45 }, { dividends: [{ date: '2024-01-22', amount: 53 }] }, 0],
  ['a fall of a third', { close: 67 }, {}, 0],
  ['a fall of a third at a split of three for two', { close: 67 }, { splits: [{ date: '2024-01-23', ratio: 1.5 }] }, 1],
])('%s', (_, bar, about, suspects) => {
  const series = { symbol: 'ACME', splits: [], bars: [...calm, { date: '2024-01-22', ...bar }], ...about };
  expect(jumpsIn(series, { from: '2024-01-21' })).toHaveLength(suspects);
});

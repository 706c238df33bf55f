import { expect, test } from 'vitest';
import { sortSplits } from './share-changes';

const isDeclared = (symbol, ratio) => sortSplits(symbol, [{ date: '2024-04-02', ratio }]).declared.length === 1;

test.each([2, 1.5, 4 / 3, 1.05, 2.499, 50, 1 / 8, 0.0666666667, 2 / 3])('%f for 1 is a split', (ratio) => {
  expect(isDeclared('ACME', ratio)).toBe(true);
});

test.each([1.253, 1.281, 1.196, 1.048, 1.046, 2.39, 0.9535])('%f for 1 is not, but for bonus shares', (ratio) => {
  expect([isDeclared('ACME', ratio), isDeclared('600519.SS', ratio)]).toEqual([false, true]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { axisOver, isLeftOut, percent, ticksOf, without } from './axis';

test('ticks fall on round times', () => {
  expect(ticksOf(1830)).toEqual([0, 500, 1000, 1500]);
  expect(ticksOf(100_000)).toEqual([0, 30_000, 60_000, 90_000]);
});

test('an axis of any length has one to four ticks, all on it', () => {
  const fits = fc.property(fc.integer({ min: 1 }), (length) => {
    expect([1, 2, 3, 4]).toContain(ticksOf(length).length);
    expect(ticksOf(length).at(-1)).toBeLessThan(length);
  });
  fc.assert(fits, { seed: 7 });
});

test('an axis holds its spans, and an open one until now', () => {
  expect(
    axisOver(
      [
        { start: 20, end: null },
        { start: 10, end: 30 },
      ],
      50,
    ),
  ).toEqual({ start: 10, length: 40 });
  expect(axisOver([], 50)).toEqual({ start: 50, length: 1 });
});

test('the axis skips any wait for a person, and an outage or a queue only when it is long', () => {
  const skipped = (reason, ms) => isLeftOut({ kind: 'wait', reason, start: 0, end: null }, ms);
  expect([skipped('approval', 1), skipped('crash', 9000), skipped('queue', 1e6), skipped('retry', 1e6)]).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

test('the axis stands still during the waits that it skips', () => {
  const placeOf = without([
    { start: 10, end: 1000 },
    { start: 1020, end: null },
  ]);
  expect([5, 10, 500, 1000, 1015, 9999].map(placeOf)).toEqual([5, 10, 10, 10, 25, 30]);
});

test('a share stays on the axis, even one of no length', () => {
  expect([percent(1, 4), percent(-1, 4), percent(5, 4), percent(0, 0)]).toEqual(['25%', '0%', '100%', '0%']);
});

test('waits that overlap are skipped once', () => {
  const placeOf = without([
    { start: 20, end: 40 },
    { start: 10, end: 30 },
  ]);
  expect([5, 25, 50].map(placeOf)).toEqual([5, 10, 20]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesFrom } from './plan-changes';

test('lines are new, moved or removed', () => {
  expect(changesFrom(['a', 'b', 'c'], ['b', 'x', 'a'])).toEqual([
    { text: 'b' },
    { text: 'x', change: 'added' },
    { text: 'a', change: 'moved' },
    { text: 'c', change: 'removed' },
  ]);
});

test('what is not removed is the new plan, and only the same plan shows no change', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 4 });
  fc.assert(
    fc.property(lines, lines, (before, now) => {
      const changes = changesFrom(before, now);
      expect(changes.filter(({ change }) => change !== 'removed').map(({ text }) => text)).toEqual(now);
      expect(changes.some(({ change }) => change)).toBe(before.join() !== now.join());
    }),
    { seed: 1, numRuns: 500 },
  );
});

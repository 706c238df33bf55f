import fc from 'fast-check';
import { expect, test } from 'vitest';
import { criticalPath } from './critical-path';

const child = (key, start, end, after = [], callId = 'call') => ({ key, start, end, after, callId });
const pathOf = (...children) => criticalPath(children).map(({ key }) => key);

test('it follows what a child needed, not a sibling that happened to end just before', () => {
  const first = [child('plan', 0, 10), child('a', 11, 50, ['plan']), child('b', 11, 51, ['plan'])];
  expect(pathOf(...first, child('c', 52, 90, ['a']), child('sum', 91, 99, ['a', 'b', 'c']))).toEqual([
    'plan',
    'a',
    'c',
    'sum',
  ]);
});

test('a child that waited for room comes after the one that had it', () => {
  expect(pathOf(child('plan', 0, 10), child('a', 11, 50, ['plan']), child('b', 51, 60, ['plan']))).toEqual([
    'plan',
    'a',
    'b',
  ]);
});

test('calls in turn form one chain, and a key means a child of the same call', () => {
  const router = child('route', 0, 5, [], null);
  const earlier = [child('1', 6, 20, [], 'x'), child('2', 6, 30, [], 'x')];
  const later = [child('1', 40, 50, [], 'y'), child('check-1', 51, Infinity, ['1'], 'y')];
  expect(criticalPath([router, ...earlier, ...later])).toEqual([router, earlier[1], ...later]);
});

test('the path ends with the last child to end, and no two on it overlap', () => {
  const lives = fc.array(fc.tuple(fc.nat(50), fc.nat(50)), { minLength: 1 });
  fc.assert(
    fc.property(lives, (given) => {
      const children = given.sort(([a], [b]) => a - b).map(([start, ms], n) => child(`${n}`, start, start + ms));
      const path = criticalPath(children);
      expect(path.at(-1).end).toBe(Math.max(...children.map(({ end }) => end)));
      expect(path.slice(1).every(({ start }, index) => start >= path[index].end)).toBe(true);
    }),
    { seed: 1 },
  );
});

import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filePath } from './path';

test.each([
  '/tmp/a.txt',
  '//server/share',
  '../a',
  'a/../../b',
  'a/ .. /b',
  '..\\a',
  'C:/a',
  'c:a',
  './C:/a',
  '~/a',
  'file:///a',
  'a\0.md',
  'a\nb',
  'a\u202Etxt.exe',
  '',
  '.',
  'notes/',
  'a'.repeat(301),
])('refuses %j, naming the workspace', (path) => {
  expect(() => filePath(path)).toThrow(/workspace/);
});

test.each([
  ['./notes//a.md', 'notes/a.md'],
  ['研究/茅台 2024.md', '研究/茅台 2024.md'],
  ['cafe\u0301.md', 'caf\u00e9.md'],
  ['a..b/...md', 'a..b/...md'],
  ['AAPL: a review.md', 'AAPL: a review.md'],
])('reads %j as %j', (given, path) => {
  expect(filePath(given)).toBe(path);
});

test('a path that is accepted has one spelling, and stays inside on any system', () => {
  const pieces = fc.constantFrom('/', '/', '.', '..', '\\', 'C:', '~', ' ', 'a', '茅');
  const stays = fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
    let path: string;
    try {
      path = filePath(parts.join(''));
    } catch {
      return;
    }
    expect(filePath(path)).toBe(path);
    expect(posix.resolve('/root', path)).toMatch(/^\/root\/./);
    expect(win32.resolve('D:\\root', path)).toMatch(/^D:\\root\\./);
  });
  fc.assert(stays, { seed: 1, numRuns: 2000 });
});

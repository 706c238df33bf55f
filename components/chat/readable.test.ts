import { expect, test } from 'vitest';
import { revealed } from '@/lib/base/text';
import { fieldsOf, gistOf } from './readable';

test('characters that hide or reorder text are spelled out, and ordinary text is left alone', () => {
  expect(revealed('a\u202Eb\u200B\u{E0041}\r')).toBe('a‹U+202E›b‹U+200B›‹U+E0041›‹U+000D›');
  expect(revealed('茅台\t📈\nnext')).toBe('茅台\t📈\nnext');
});

test('text keeps its lines, and an empty value still shows', () => {
  expect(fieldsOf({ code: 'a\nb', note: '', limit: null, ids: [1] })).toEqual([
    ['code', 'a\nb'],
    ['note', '""'],
    ['limit', 'null'],
    ['ids', '[\n  1\n]'],
  ]);
  expect(fieldsOf('{"cut')).toEqual([['', '{"cut']]);
});

test('a written file is named by its path', () => {
  expect(gistOf({ content: 'Long.', path: 'a.md' })).toBe('a.md');
  expect(gistOf({ symbol: 'KO', days: 5 })).toBe('KO · 5');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cut, wellFormed } from './text';

test('a cut falls between code points, and loses at most half a pair', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom('a', '茅', '📈') }), fc.nat(12), (text, length) => {
    const kept = cut(text, length);
    expect(kept.isWellFormed() && text.startsWith(kept)).toBe(true);
    expect(Math.min(text.length, length) - kept.length).toBeOneOf([0, 1]);
  });
  fc.assert(property, { seed: 1 });
});

test('NUL and half a pair are replaced, and nothing else', () => {
  expect(wellFormed('a\0b \ud83d 📈')).toBe('a\uFFFDb \uFFFD 📈');
});

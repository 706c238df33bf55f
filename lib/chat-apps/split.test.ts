import fc from 'fast-check';
import { expect, test } from 'vitest';
import { split } from './split';

test('ends a part between paragraphs where it can', () => {
  expect(split('One two three.\n\nFour. Five six.', 24)).toEqual(['One two three.', 'Four. Five six.']);
  expect(split('营收增长了。利润下降了。', 8)).toEqual(['营收增长了。', '利润下降了。']);
  expect(split(' \n', 8)).toEqual([]);
});

test('keeps every character but white space, in whole parts that fit', () => {
  const texts = fc.string({
    unit: fc.constantFrom('a', '股', '📈', ' ', '\n', '.', '。'),
    maxLength: 300,
    size: 'max',
  });
  const inked = (text) => text.replace(/\s/g, '');
  const property = fc.property(texts, fc.integer({ min: 2, max: 40 }), (text, limit) => {
    const parts = split(text, limit);
    expect(inked(parts.join(''))).toBe(inked(text));
    expect(parts.filter((part) => !part || part.length > limit || !part.isWellFormed())).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numbersIn, statesNumber } from './numbers';

test.each([
  ['It closed at $3,783.22, up 1.5%.', [3783.22, 1.5]],
  ['−5.5%, -$12 and $-3', [-5.5, -12, -3]],
  ['a range of 10-20, or 5%-7%', [10, 20, 5, 7]],
  ['on 2022-12-28, 即2022年12月28日', []],
  ['分别为100，200和１２．５', [100, 200, 12.5]],
  ['约5.5万美元，3 亿股，$2.5 Billion', [55_000, 3e8, 2.5e9]],
  ['$391.0B, 3千万, 25 bps', [391e9, 3e7, 25]],
  ['3 falls in 2022, over 282 days', [3, 2022, 282]],
  ['1,2345', [1, 2345]],
])('%s states %j', (text, numbers) => {
  expect(numbersIn(text)).toEqual(numbers);
});

test('a number reads back as English or Chinese would write it', () => {
  const property = fc.property(fc.integer(), fc.constantFrom('en', 'zh'), (cents, locale) => {
    expect(numbersIn(`约为 ${(cents / 100).toLocaleString(locale)}.`)).toEqual([cents / 100]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['fell 5.5%', -5.5, 0, true],
  ['rose 5.5%', -5.5, 0, false],
  ['The change was 5.5%.', -5.5, 0, false],
  ['It fell at first. It then changed by 5.5%.', -5.5, 0, false],
  ['fell by about **5.5%**', 5.5, 0, false],
  ['a 5.5% loss', 5.5, 0, false],
  ['a 5.5% loss', -5.5, 0, true],
  ['Its worst fall in that year was 5.5%', -5.5, 0, true],
  ['AMD fell 3% and KO rose 5.5%', -5.5, 0, false],
  ['It fell to $5.50', 5.5, 0, true],
  ['It closed below 5.50', 5.5, 0, true],
  ['下跌了约5.5%', 5.5, 0, false],
  ['下跌了约5.5%', -5.5, 0, true],
  ['涨跌幅为5.5%', -5.5, 0, false],
  ['-5.5%', 5.5, 0, false],
  ['$391B', 391e9, 0, true],
  ['$391B', 391, 0, true],
  ['$391 billion', 391, 0, false],
  ['It fell $5.50', -5.5, 0, true],
  ['62.62', 62.61, 0.01, true],
  ['62.63', 62.61, 0.01, false],
  ['162.61', 62.61, 0.01, false],
])('whether "%s" gives %d within %d', (text, value, within, expected) => {
  expect(statesNumber(text, { value: [value], within })).toBe(expected);
});

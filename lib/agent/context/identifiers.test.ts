import { expect, test } from 'vitest';
import { identifiersIn } from './identifiers';

test.each([
  ['See https://example.com/a?b=1&c=2.', ['https://example.com/a?b=1&c=2']],
  ['来源https://example.com/财报，订单ORD-20931。', ['https://example.com/财报', 'ORD-20931']],
  ['{"accession":"0000320193-24-000123","isin":"US0378331005"}', ['0000320193-24-000123', 'US0378331005']],
  ['Saved to notes/apple.md for ir@example.com\\n600519.SS', ['notes/apple.md', 'ir@example.com', '600519.SS']],
  ['On 2024-02-16 at 09:30:00 it closed at 182.0134 on 55189200 shares, up twenty-two', []],
])('%s', (text, identifiers) => {
  expect(identifiersIn(text)).toEqual(identifiers);
});

test("a long number is an identifier in the user's words", () => {
  expect(identifiersIn('Order 55189200, at 182.0134', true)).toEqual(['55189200']);
});

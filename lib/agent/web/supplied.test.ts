import fc from 'fast-check';
import { expect, test } from 'vitest';
import { urlsIn, withoutEchoes } from './supplied';

test('finds URLs in prose and in JSON', () => {
  expect(urlsIn('See https://a.test/x. {"u":"http://b.test/?q=1"}')).toEqual([
    'https://a.test/x.',
    'https://a.test/x',
    'http://b.test/?q=1',
  ]);
});

test.each([
  ['https://a.test/?d=holdings', 'open A.test/?d=holdings please'],
  ['https://www.holdings.a.test/', 'holdings.a.test'],
  ['https://a.test/%E8%8C%85%E5%8F%B0', 'a.test/茅台'],
  ['https://a.test/search?q=my+own%20holdings&page=2', 'my own holdings'],
])('%s only echoes %j', (url, input) => {
  expect(withoutEchoes([url], [input])).toEqual([]);
});

test.each([
  ['https://a.test/docs/intro', 'https://a.test/docs'],
  ['https://a.test/nvda-earnings', 'nvda earnings'],
  ['https://a.test/quote?s=NVDA', 'NVDA'],
  ['https://a.test/filings', 'site:a.test annual report'],
])('%s is no echo of %j', (url, input) => {
  expect(withoutEchoes([url], [input])).toEqual([url]);
});

test('no URL is cleared by being repeated', () => {
  const repeated = fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (url) => {
    expect(withoutEchoes(urlsIn(`Echo: ${url}`), [`go to ${url} now`])).toEqual([]);
  });
  fc.assert(repeated, { seed: 1, numRuns: 300 });
});

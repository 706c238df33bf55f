import { expect, test } from 'vitest';
import { createRanking } from './ranking';
import { soughtIn } from './terms';

const TEXTS = [
  'What is in the box?',
  'Tariffs rose.',
  'What is in the bag?',
  '贵州茅台的营业收入',
  'Volatility',
  'What is in it?',
];

function found(query, leniency) {
  const ranking = createRanking(soughtIn(query), leniency);
  for (const text of TEXTS) ranking.add(text, text);
  return ranking.matches().map(({ item }) => item);
}

test.each([
  ['tariff', {}, ['Tariffs rose.']],
  ['营业收入', {}, ['贵州茅台的营业收入']],
  ['茅', {}, ['贵州茅台的营业收入']],
  ['volat', {}, []],
  ['volat', { prefixFrom: 5 }, ['Volatility']],
  ['volatilty', { fuzzy: 0.2 }, ['Volatility']],
  ['', {}, []],
])('"%s" with %j finds %j', (query, leniency, texts) => {
  expect(found(query, leniency)).toEqual(texts);
});

test('a rare word counts for more than several common ones', () => {
  expect(found('what is in tariffs')[0]).toBe('Tariffs rose.');
});

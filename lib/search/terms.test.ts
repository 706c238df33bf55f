import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { excerptOf } from './excerpt';
import { soughtIn, tsqueryOf, tsvectorOf } from './terms';

const db = await testDatabase();
const seeded = { seed: 7, numRuns: 200 };

async function matches(text, query) {
  const sought = soughtIn(query).map(tsqueryOf).join(' & ');
  const { rows } = await db.raw('select $1::tsvector @@ $2::tsquery as found', [tsvectorOf(text), sought]);
  return rows[0].found;
}

test('Postgres takes the terms of any text, and finds the text by them', () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.oneof(fc.constantFrom(..."'\\:& ŉ茅"), fc.string({ unit: 'binary' })) }),
      (text) => matches(`a ${text}`, `a ${text}`),
    ),
    seeded,
  ));

test('any part of an unspaced text finds it', () => {
  const part = (minLength) => fc.string({ unit: fc.constantFrom(...'贵州茅台𠮷のソー삼ไ'), minLength });
  return fc.assert(
    fc.asyncProperty(part(0), part(1), part(0), (before, query, after) => matches(before + query + after, query)),
    seeded,
  );
});

test('an excerpt holds the term, and cuts neither a character nor a number', () =>
  fc.assert(
    fc.property(fc.nat(200), fc.nat(200), fc.nat(9), (before, after, shift) => {
      const text = `${'182.5 😀'.repeat(before)}${' '.repeat(shift)} gold ${'😀182.5 '.repeat(after)}`;
      const excerpt = excerptOf(text, new Map([['gold', 1]]));
      expect(excerpt.replaceAll('182.5', '')).toMatch(/^[… 😀]*gold[… 😀]*$/u);
    }),
    seeded,
  ));

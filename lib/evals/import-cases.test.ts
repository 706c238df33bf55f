import { gzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { OWNER, testRuntime } from '@/testing/runtime';
import { importCases } from './import-cases';
import { casesOf } from './own-cases';

const { runtime, db } = await testRuntime({ worker: false });
const bring = (file) => importCases(runtime.db, OWNER, Buffer.from(file));
const own = async () => (await casesOf(db, OWNER)).flatMap(({ id, given }) => (id ? given.turns : []));

const ROWS = [
  { question: 'Margin, in "%"?', answer: '-1.9%' },
  { question: '首席财务官是谁？', answer: 'Line one\nLine two' },
];
const CSV = 'Question,Answer\n"Margin, in ""%""?",-1.9%\n首席财务官是谁？,"Line one\nLine two"\n';
const LINES = ROWS.map((row) => JSON.stringify(row)).join('\n');

beforeEach(() => db.raw('delete from eval_cases'));

test.each([
  ['CSV', CSV],
  ['CSV from Excel', `\uFEFF${CSV.replaceAll('\n', '\r\n')},\r\n`],
  ['CSV under a title', `My questions\n\n${CSV}  \n`],
  ['CSV with bars', 'Question|Answer\nMargin, in "%"?|-1.9%\n首席财务官是谁？|"Line one\nLine two"'],
  ['JSON', JSON.stringify(ROWS)],
  ['gzipped JSON Lines', gzipSync(LINES)],
])('%s gives a check by code for a bare number, and by the judge for words', async (_kind, file) => {
  expect(await bring(file)).toEqual({ imported: 2, skipped: 0 });
  expect(await own()).toEqual(
    expect.arrayContaining([
      { ask: ROWS[0].question, expect: { numbers: [{ value: [-1.9], within: 0.05 }] } },
      { ask: ROWS[1].question, expect: { agreesWith: ROWS[1].answer } },
    ]),
  );
  expect(await bring(CSV)).toEqual({ imported: 0, skipped: 2 });
});

test.each([
  ['question,answer\na,b\nc,', 'Line 3 has no answer'],
  ['date,close\n2024-01-02,3', 'Line 1: no header names the columns'],
  ['date,answer\n2024-01-02,3', 'Line 2 has no question'],
  [`${LINES}\n{"question"`, 'Line 3 cannot be read'],
  ['question,answer\na,b,c', 'Line 2: there are more cells'],
  ['question,answer', 'no rows'],
])('%j is refused whole', async (file, words) => {
  await expect(bring(file)).rejects.toThrow(words);
  expect(await own()).toEqual([]);
});

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { inWords, rule } from '@/i18n/problem';
import { refusalAt } from '@/lib/tables/refusal';
import { errors as en } from '@/messages/en/errors';
import { errors as zh } from '@/messages/zh/errors';
import { AppError, messageOf, problem, problemOf } from './errors';
import { describeIssues, issuesOf } from './issues';

const source = ['app', 'lib']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => /(?<!\.test)\.ts$/.test(path))
  .map((path) => readFileSync(path, 'utf8'))
  .join('\n');

test('a failed look-up of a name is put in plain words, from under its wrappers', () => {
  const cause = Object.assign(new Error('getaddrinfo EAI_AGAIN a.test'), {
    syscall: 'getaddrinfo',
    hostname: 'a.test',
  });
  expect(messageOf(new TypeError('fetch failed', { cause }))).toBe('no network, or no such host as a.test');
});

test('a model reads the hints, also of a cause within another, and a person does not', () => {
  const cause = problem('unknown_to_yahoo', { symbol: 'NOPE' });
  const error = new AppError('not_found', 'about', { subject: 'event', cause });
  expect(messageOf(error)).toBe('event: Yahoo Finance does not know NOPE. Find the symbol with search_symbols.');
  expect(problemOf(error).message).toBe('event: Yahoo Finance does not know NOPE.');
});

test('a stored problem is translated whole, and its values stay as they are', () => {
  const stored = JSON.stringify(refusalAt(7, 'price_without_date', { price: '$& {line}' }).problem);
  expect(inWords(JSON.parse(stored), zh)).toBe('第 7 行：价格 $& {line} 没有日期。未导入任何内容。');
});

test.each([{ message: 'As stored.' }, { message: 'As stored.', reason: 'of_another_release' }])(
  'a problem with no known reason keeps its English: %j',
  (stored) => expect(inWords(stored, zh)).toBe('As stored.'),
);

test.each([
  [z.string().max(3), 'long', 'must be at most 3 characters', '最多 3 个字符'],
  [z.string().min(1), '', 'must not be empty', '不能为空'],
  [z.string(), undefined, 'is missing, or is not text', '缺失，或不是文本'],
  [z.number().positive(), 0, 'must be above 0', '必须大于 0'],
  [z.int(), 0.5, 'must be a whole number', '必须是整数'],
  [z.array(z.null()).max(1), [null, null], 'must have at most 1 items', '最多 1 项'],
  [z.enum(['a', 'b']), 'c', 'must be one of a, b', '必须是 a, b 之一'],
  [z.strictObject({}), { typo: 1 }, 'has no field named typo', '没有名为 typo 的字段'],
  [z.email(), '', 'must be an email address', '必须是邮箱地址'],
  [z.string().regex(/a/), '', 'is not valid', '无效'],
  [z.string().regex(/^.*$/, rule('not_one_line')), '\n', 'must be one line', '必须只有一行'],
])("a person reads none of zod's own words: %#", (schema, value, english, chinese) => {
  const issues = issuesOf(z.object({ field: schema }).safeParse({ field: value }).error);
  expect([issues.message, inWords(issues, zh)]).toEqual([`field: ${english}.`, `field：${chinese}。`]);
});

test("a model reads a schema's own hints, and a rule in words", () => {
  const schema = z.object({ a: z.number().lt(5, '0.05 is 5%'), b: z.string().regex(/\S/, rule('empty')) });
  expect(describeIssues(schema.safeParse({ a: 5, b: '' }).error)).toBe('a: 0.05 is 5%; b: must not be empty');
});

test('a translation names the same values', () => {
  const namesIn = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();
  const unlike = Object.keys(en).filter((reason) => String(namesIn(en[reason])) !== String(namesIn(zh[reason])));
  expect(unlike).toEqual([]);
});

test("no sentence for a person holds a tool's name", () => {
  const sentences = Object.values({ en, zh }).flatMap(Object.values);
  expect(sentences.filter((sentence) => /\b[a-z]+_[a-z]+\b/.test(sentence))).toEqual([]);
});

test('each reason is one that the server gives', () => {
  // A reason may be put together, as `${reached}_limit` is.
  const built = [...source.matchAll(/`(\w*)\$\{[\w.]+\}(\w*)`/g)].filter(([, start, end]) => /_/.test(start + end));
  const isGiven = (reason) =>
    new RegExp(`'${reason}'|\\b${reason}: '`).test(source) ||
    built.some(([, start, end]) => reason.startsWith(start) && reason.endsWith(end));
  expect(Object.keys(en).filter((reason) => !isGiven(reason))).toEqual([]);
});

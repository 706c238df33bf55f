import { expect, test } from 'vitest';
import { z } from 'zod';
import { refusal } from '@/lib/tables/refusal';
import { describeIssues } from '@/lib/text';
import sentences from '@/messages/zh/server.json';
import { translatorOf } from './sentences';

const translate = translatorOf(sentences);
const form = z.object({ name: z.string().max(3), email: z.email() });

test.each([
  ['There is no such run.', '没有这次运行。'],
  [refusal('the price $& has no date.', 7).message, '第 7 行：价格 $& 没有日期。未导入任何内容。'],
  ['This is new. Nothing was saved.', 'This is new. 未保存任何内容。'],
  [
    describeIssues(form.safeParse({ name: 'long', email: '' }).error),
    'name：最多 3 个字符。email：不是有效的邮箱地址。',
  ],
  ['', ''],
])('%s', (english, chinese) => {
  expect(translate(english)).toBe(chinese);
});

test('with no sentences, a message is unchanged', () => {
  const message = 'a: one; b: two. (Three.)  Four.\nFive.';
  expect(translatorOf({})(message)).toBe(message);
});

test('each translation keeps its values', () => {
  const valuesIn = (text) => (text.match(/\{\d\}/g) ?? []).sort();
  for (const [english, chinese] of Object.entries(sentences)) expect(valuesIn(chinese)).toEqual(valuesIn(english));
});

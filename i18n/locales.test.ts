import { expect, test } from 'vitest';
import { en } from '@/messages/en';
import { zh } from '@/messages/zh';
import { chooseLocale } from './locales';

const keysOf = (messages, path = '') =>
  Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? path + key : keysOf(value, `${path}${key}.`),
  );

test('both languages have the same messages', () => {
  expect(keysOf(zh).sort()).toEqual(keysOf(en).sort());
});

test('what is set as code, such as the name of a file, is not translated', () => {
  const codeIn = (messages) =>
    JSON.stringify(messages)
      .match(/<code>.*?<\/code>/g)
      .sort();
  expect(codeIn(zh)).toEqual(codeIn(en));
});

test.each([
  ['zh', 'en-US,en;q=0.9', 'zh'],
  [undefined, 'zh-CN,zh;q=0.9,en;q=0.8', 'zh'],
  [undefined, 'de-DE, ZH;q=0.8, en;q=0.5', 'zh'],
  [undefined, 'en-GB,zh;q=0.5', 'en'],
  ['constructor', 'fr', 'en'],
  [undefined, null, 'en'],
])('the cookie %s and the header %s choose %s', (cookie, header, locale) => {
  expect(chooseLocale(cookie, header)).toBe(locale);
});

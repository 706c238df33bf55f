import { expect, test } from 'vitest';
import { destinationOf, tokenIn } from './destination';

const SITE = 'http://localhost:3000';
const after = (next) => destinationOf(`${SITE}/sign-in?${new URLSearchParams({ next })}`);

test('signing in leads back to the page that was asked for', () => {
  expect(after('/traces?status=failed')).toBe(`${SITE}/traces?status=failed`);
});

test.each([
  'https://example.com/',
  '//example.com',
  '/\\example.com',
  'javascript:alert(1)',
  `blob:${SITE}/a`,
  'http://',
])('signing in does not lead to %s', (next) => expect(after(next)).toBe(`${SITE}/`));

test('the token is read from a link', () => {
  expect(tokenIn(`${SITE}/sign-in#token=a%2Bb`)).toBe('a+b');
  expect(tokenIn(`${SITE}/sign-in`)).toBeNull();
});

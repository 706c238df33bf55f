import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { perMinute } from './rate';

const db = await testDatabase();
const processes = [0, 1, 2].map(() => perMinute(db, 'too_many_requests'));

async function admitted(key, limit, tries) {
  let count = 0;
  for (let made = 0; made < tries; made += 30) {
    const burst = Array.from({ length: 30 }, (_, index) => processes[index % 3](key, limit));
    count += (await Promise.allSettled(burst)).filter(({ status }) => status === 'fulfilled').length;
  }
  return count;
}

test.each([1, 5, 120, 1001])('three processes together admit a limit of %i and no more', async (limit) => {
  expect(await admitted(`user ${limit}`, limit, limit + 90)).toBe(limit);
});

test('the count starts again after its minute, and a raised limit holds at once', async () => {
  expect([await admitted('user', 2, 30), await admitted('user', 5, 30)]).toEqual([2, 3]);
  await db.raw("update allowances set ends_at = now() - interval '1 second'");
  expect(await admitted('user', 5, 30)).toBe(5);
});

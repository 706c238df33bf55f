import { expect, test } from 'vitest';
import { addUser } from '@/testing/database';
import { approved, db, decide, memory, review, skill, skills } from '@/testing/review';
import { OWNER } from '@/testing/runtime';

const member = await addUser(db);
const factsOf = async (id) => (await memory.held(id)).map(({ text }) => text);

test('a lesson reaches others only once it is shared, each of them once, and leaves them when reverted', async () => {
  const lesson = await approved({ content: 'Start from the base rate.' });
  expect(await factsOf(member)).toEqual([]);
  expect(await review.share(OWNER, lesson.id)).toEqual({ shared: 1, skipped: [] });
  expect(await review.share(OWNER, lesson.id)).toEqual({ shared: 0, skipped: [] });
  expect(await factsOf(member)).toEqual(['Start from the base rate.']);
  const { items } = await review.inbox.list({ id: member, role: 'member' }, { limit: 9 });
  expect(items).toMatchObject([{ sharedFrom: lesson.id, evidence: [] }]);
  await decide(lesson, 'revert');
  expect(await factsOf(member)).toEqual([]);
});

test("a user's own skill is not overwritten", async () => {
  await skills.add(member, [{ path: 'SKILL.md', content: skill('Mine.') }]);
  const lesson = await approved({ kind: 'skill', content: skill('Learned.') });
  expect(await review.share(OWNER, lesson.id)).toMatchObject({
    shared: 0,
    skipped: [{ cause: expect.stringContaining('own version') }],
  });
});

test('a lesson that would overfill a memory by the digits of its id leaves nothing there', async () => {
  const full = await addUser(db);
  const save = (text) => memory.change(full, { by: 'person' }, { kind: 'save', text });
  for (let number = 0; number < 15; number++) await save(String(number).padEnd(500, '.x'));
  await db.raw("select setval(pg_get_serial_sequence('memories', 'id'), 1000000)");
  const { size, capacity } = await memory.list(full);
  const lesson = await approved({ content: 'y'.repeat(capacity - size - '\n[999] '.length) });
  const { skipped } = await review.share(OWNER, lesson.id);
  expect(skipped).toMatchObject([{ cause: expect.stringContaining('Memory is full') }]);
  expect(await factsOf(full)).toHaveLength(15);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exploreTask as task } from '@/testing/cast';
import { exploration, normalize } from './exploration';

const asking = (question, ...rest) => ({ ...task(...rest), question });

test.each([
  [[], /too small/i],
  [[...'abcdefghi'].map((id) => task(id)), /too big/i],
  [[task('a'), asking('Another?', 'a')], /used twice/],
  [[task('a', 'z')], /no task's id/],
  [[task('a', 'a')], /cycle/],
  [[task('a', 'b'), task('b', 'a'), task('c')], /cycle .*: a, b$/],
  [[asking('Same?', 'a'), task('b', 'a'), asking('same', 'c', 'b')], /cycle/],
  [[{ ...task('a'), kind: 'execute' }], /kind/],
])('refuses a bad plan (%#)', (tasks, cause) => {
  expect(exploration.safeParse({ tasks }).error.issues[0].message).toMatch(cause);
});

test('tasks that ask the same question are merged, with what each needed and promised', () => {
  const { tasks } = normalize([
    task('d', 'c'),
    asking('How  are SALES', 'c', 'a', 'b'),
    asking('How are sales?', 'b'),
    task('a'),
  ]);
  expect(tasks).toEqual([
    task('a'),
    { id: 'b', question: 'How are sales?', dependsOn: ['a'], artifact: 'notes on b; notes on c' },
    task('d', 'b'),
  ]);
});

test('any DAG has one form and digest in any order, with each task after those it needs', () => {
  const ids = [...'hgfedcba'];
  const dags = fc
    .tuple(...ids.map((_, index) => fc.shuffledSubarray(ids.slice(0, index))))
    .map((needs) => ids.map((id, index) => task(id, ...needs[index])));
  const reordered = dags.chain((tasks) => fc.tuple(fc.constant(tasks), fc.shuffledSubarray(tasks, { minLength: 8 })));
  const property = fc.property(reordered, ([tasks, shuffled]) => {
    const form = normalize(exploration.parse({ tasks }).tasks);
    expect(normalize(shuffled.map((one) => ({ ...one, dependsOn: one.dependsOn.toReversed() })))).toEqual(form);
    const order = form.tasks.map(({ id }) => id);
    for (const { id, dependsOn } of tasks)
      expect(order.slice(0, order.indexOf(id))).toEqual(expect.arrayContaining(dependsOn));
    expect(normalize([...tasks.slice(1), { ...tasks[0], question: 'Another?' }]).digest).not.toBe(form.digest);
  });
  fc.assert(property, { seed: 1 });
});

test('a task that is repeated word for word counts once', () => {
  expect(exploration.parse({ tasks: [task('a'), task('a'), task('b', 'a')] }).tasks).toHaveLength(2);
});

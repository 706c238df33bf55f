import { expect, test } from 'vitest';
import { cast, resultsIn, wordsIn } from '@/testing/cast';
import { experimentsOn, fileOf } from '@/testing/experiments';
import { ask, decide, model, proposing, remember, remembered, runtime, skill } from '@/testing/review';
import { testRoutes } from '@/testing/routes';
import { calling } from '@/testing/runtime';

const { send, start, experiment } = experimentsOn((await testRoutes(runtime)).api);

test('a fact is tried in place of the one that it replaces, without the case that it came from', async () => {
  const old = await remember('Answer at length.');
  const [source, other] = [await ask('Mine: first'), await ask('Mine: second')];
  const [{ name }] = await Promise.all([source, other].map(({ id }) => send('POST', `/runs/${id}/case`)));
  const [proposal] = (await proposing({ content: 'Be terse.', replaces: [old.id], evidence: [source.id] })).proposals;
  const of = cast(model);
  const input = { filter: 'Mine', lessons: ['current', proposal.id], concurrency: 1 };
  expect(await experiment(input)).toMatchObject({ leftOut: [name], progress: { done: 2, total: 2 } });
  expect(of('main').map((request) => wordsIn(request).match(/Answer at length|Be terse/g))).toEqual([
    ['Answer at length'],
    ['Be terse'],
  ]);
  expect(await remembered()).toEqual(['Answer at length.']);
  await decide(proposal, 'approve');
  await expect(start(input)).rejects.toThrow('already in force');
});

test('a skill is listed and can be loaded only in the arm that tries it', async () => {
  const [{ id }] = (await proposing({ kind: 'skill', content: skill('Say done.') })).proposals;
  const of = cast(model, {
    main: (request) =>
      resultsIn(request).length ? { text: resultsIn(request)[0] } : calling(['load_skill', { name: 'method' }]),
  });
  const { results } = await experiment({ cases: fileOf([{}]), lessons: ['current', id], concurrency: 1 });
  expect(results.map(({ status }) => status)).toEqual(['failed', 'passed']);
  expect(of('main').map((request) => wordsIn(request).includes('method: Use when'))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

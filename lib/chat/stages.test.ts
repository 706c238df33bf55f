import { expect, test } from 'vitest';
import { readTree } from '@/lib/log/tree';
import { readOutline } from '@/lib/sessions/outline';
import { withChildren } from '@/lib/traces/spans/children';
import { traceFold } from '@/lib/traces/spans/spans';
import { cast, ROLE_MODELS, submitting } from '@/testing/cast';
import { calling, never, OWNER, testRuntime } from '@/testing/runtime';
import { researchStages, stateOf } from './stages';
import { collectAnswer } from './stream';

const { db, model, ask, send, ended, cancel, eventsOf, find } = await testRuntime({ env: ROLE_MODELS });

async function statesOf(run) {
  const { parts } = await collectAnswer(run.id, await eventsOf(run));
  const call = parts.find(({ type }) => type === 'data-call').data;
  const stages = researchStages(call, await readTree(db, run.id));
  return stages.map((stage) => `${stage.key} ${stateOf(stage, call.status !== 'running')}`);
}

test('replans are rounds, and the tree, the chat and the API count the same tokens', async () => {
  cast(model, {
    executor: [calling(['request_replan', { reason: 'No data.' }]), { text: 'Written.' }],
    verifier: [submitting({ verdict: 'failed', evidence: ['Wrong.'] }), { status: 400 }],
  });
  const run = await ask('Study it.', { mode: 'research' });
  expect((await statesOf(run)).slice(4)).toEqual([
    ...['synthesizer:1 completed', 'executor:1 replan'],
    ...['synthesizer:2 completed', 'executor:2 completed', 'verifier:2 refuted'],
    ...['synthesizer:3 completed', 'executor:3 completed', 'verifier:3 failed'],
  ]);
  const tree = await readTree(db, run.id);
  expect(tree[0].usage).toEqual(run.usage);
  expect((await readOutline(db, OWNER, run.sessionId)).turns[0]).toMatchObject(run.usage);
  expect(tree.filter(({ critical }) => !critical).map(({ role }) => role)).toEqual(['explorer']);

  const fold = traceFold();
  for (const event of await eventsOf(run)) fold.add(event);
  const spans = withChildren(fold.spans(), tree, run.id);
  const at = spans.findIndex(({ kind }) => kind === 'tool');
  expect(spans[at]).toMatchObject({ status: 'ok', resumed: false });
  expect(spans.slice(at + 1, at + tree.length).map(({ node }) => node)).toEqual(tree.slice(1));
  expect(spans.filter(({ kind }) => kind === 'wait').map(({ reason }) => reason)).toEqual(['queue']);
});

test('a plan shows the stages ahead, and its retry is a plan too', async () => {
  const of = cast(model, { explorer: () => never });
  const run = await send('Study it.', { mode: 'plan' });
  await expect.poll(() => of('explorer').length, { timeout: 30_000 }).toBe(2);
  const ahead = ['explore:margin', 'synthesizer:1', 'approval:1', 'executor:1', 'verifier:1'];
  expect((await statesOf(run)).slice(3)).toEqual(ahead.map((key) => `${key} ahead`));
  await cancel(run);
  await ended(run);
  expect((await statesOf(run)).slice(3)).toEqual(ahead.map((key) => `${key} skipped`));

  cast(model);
  const retry = await send('Study it.', { replaces: run.id });
  await expect.poll(async () => (await find(retry)).status, { timeout: 30_000 }).toBe('waiting');
  expect(await statesOf(retry)).toContain('approval:1 waiting');
});

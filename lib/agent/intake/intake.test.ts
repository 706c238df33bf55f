import { expect, test } from 'vitest';
import { submit } from '@/lib/sessions/submit';
import { cast, ROLE_MODELS, submitting, toolsIn, wordsIn } from '@/testing/cast';
import { dataOf, never, OWNER, testRuntime } from '@/testing/runtime';

const OPEN = 'How are the chip makers doing?';
const routed = await testRuntime({
  env: { ...ROLE_MODELS, FINBAYES_MODEL_ROUTER: 'custom/router', FINBAYES_ROUTER_SECONDS: '2' },
});
const said = (route, confidence, axes = []) => submitting({ route, reason: 'Because.', confidence, axes });

test('with no Router, an open message is fast and costs one model call', async () => {
  const { model, ask } = await testRuntime();
  const run = await ask(OPEN);
  expect(run.route).toEqual({ route: 'fast', by: 'default', cause: 'no_router' });
  expect([model.requests.length, run.children]).toEqual([1, []]);
});

test.each([
  ['Research the chip makers', 'quick', 'fast', 'mode'],
  ['Hello', 'research', 'orchestrated', 'mode'],
  ['Research the chip makers', 'auto', 'orchestrated', 'gate'],
  ['Hello', undefined, 'fast', 'gate'],
])('"%s" in mode %s is %s by %s, and the Router is not asked', async (message, mode, route, by) => {
  const of = cast(routed.model, { router: said('fast', 1) });
  expect((await routed.ask(message, { mode })).route).toMatchObject({ route, by });
  expect([of('router').length, of('planner').length]).toEqual([0, route === 'fast' ? 0 : 1]);
});

test('a run that has no research tool is fast', async () => {
  cast(routed.model);
  const run = await routed.ended(
    await submit(routed.runtime, OWNER, { message: 'Research it', options: { tools: ['calculate'] } }),
  );
  expect(run.route.cause).toBe('no_research');
});

test('a sure Router is followed, sees the conversation, and has no tools', async () => {
  const of = cast(routed.model, { router: said('fast', 0.9) });
  const { sessionId } = await routed.ask('Hello');
  const run = await routed.ask(OPEN, { sessionId });
  expect(run.route).toEqual({
    route: 'fast',
    by: 'router',
    cause: 'router_sure',
    reason: 'Because.',
    confidence: 0.9,
    axes: [],
  });
  expect(wordsIn(of('router')[0])).toContain('user: Hello\n\nassistant: The answer.');
  expect(toolsIn(of('router')[0])).toEqual(['submit_output']);
});

test("its axes reach the Planner, and the goal is the user's words", async () => {
  const of = cast(routed.model, { router: said('orchestrated', 0.95, ['supply', 'demand']) });
  const run = await routed.ask(OPEN);
  expect(dataOf(await routed.eventsOf(run), 'engine.called')[0].input.goal).toBe(OPEN);
  expect(wordsIn(of('planner')[0])).toContain('- supply\n- demand');
  expect(run).toMatchObject({ answer: 'The answer.', stopReason: 'answered' });
});

test.each([
  ['router_unsure', said('fast', 0.4)],
  ['router_failed', said('slow', 1)],
  ['router_failed', { text: 'Fast, I think.' }],
  ['router_failed', { status: 401 }],
  ['router_late', { status: 503, headers: { 'retry-after': '60' } }],
  ['router_late', () => never],
])('falls back to research for %s (%#)', async (cause, router) => {
  const of = cast(routed.model, { router });
  const run = await routed.ask(OPEN);
  expect(run.route).toMatchObject({ route: 'orchestrated', by: 'fallback', cause, outcome: 'verified' });
  expect(of('router').length).toBeLessThan(2);
});

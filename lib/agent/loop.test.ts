import { describe, expect, test, vi } from 'vitest';
import { calling, dataOf, deferred, never, testRuntime, testTool, typesOf } from '@/testing/runtime';
import { rebuildRequest } from './context/requests';

const { runtime, db, model, play, ask, send, ended, cancel, eventsOf } = await testRuntime({
  tools: [testTool('echo', 'read', ({ text }) => ({ z: text, a: 1 }))],
  env: { FINBAYES_MAX_STEPS: '4' },
});

const sent = (index) => JSON.stringify(model.requests.at(index).messages);

test('a run asks, calls, asks again and answers, and its row adds it up', async () => {
  play(calling(['echo', { text: 'ping' }]), { text: 'Pong.' });
  const run = await ask('Say it.');
  expect(run).toMatchObject({ status: 'completed', stopReason: 'answered', answer: 'Pong.', steps: 2, toolCalls: 1 });
  expect(run).toMatchObject({ model: 'custom/scripted', inputTokens: 200, outputTokens: 20, cost: null });
  expect(typesOf(await eventsOf(run))).toEqual([
    'run.queued',
    'context.layered',
    'run.started',
    'route.decided',
    'context.configured',
    'model.requested',
    'model.responded',
    'tool.started',
    'tool.finished',
    'model.requested',
    'model.responded',
    'run.finished',
  ]);
});

test('each request extends the one before, across turns, and the time is not in the instructions', async () => {
  play(calling(['echo', { text: 'a' }]), { text: 'One.' }, calling(['echo', { text: 'b' }]), { text: 'Two.' });
  const { sessionId } = await ask('First.', { timeZone: 'Asia/Shanghai' });
  await ask('Second.', { sessionId });
  for (const index of [1, 2, 3]) expect(sent(index).startsWith(sent(index - 1).slice(0, -1))).toBe(true);
  const [system, user] = model.requests[0].messages;
  expect(user.content).toMatch(/^\[Sent on \w+day \d{4}-\d\d-\d\d at \d\d:\d\d, Asia\/Shanghai\]\n\nFirst\.$/);
  expect(system.content).not.toMatch(/\d{4}-\d\d-\d\d at/);
});

test('a request is rebuilt from the log as it was sent', async () => {
  play({ status: 500 }, calling(['echo', { text: 'kept' }]), { text: 'Done.' });
  const run = await ask('Rebuild.');
  const [first, retry, last] = await Promise.all([1, 2, 3].map((n) => rebuildRequest(db, run, n)));
  expect(retry).toEqual(first);
  expect(last.system).toBe(model.requests[2].messages[0].content);
  expect(last.tools.map((tool) => tool.inputSchema)).toEqual(
    model.requests[2].tools.map((tool) => tool.function.parameters),
  );
  expect(last.messages.map((message) => message.role)).toEqual(['user', 'assistant', 'tool']);
  expect(last.messages[2].content[0].output.value).toBe('{"z":"kept","a":1}');
  expect(model.requests[2].messages[3].content).toBe('{"z":"kept","a":1}');
  await expect(rebuildRequest(db, run, 4)).rejects.toThrow('no request number 4');
});

test('a NUL or half an emoji, from anyone, is stored and sent on as U+FFFD', async () => {
  play(calling(['echo', { text: 'in\0put' }]), { text: 'out\0put \ud83d 📈 \\u0000' });
  const run = await ask('ques\0tion');
  expect([run.message, run.answer]).toEqual(['ques\uFFFDtion', 'out\uFFFDput \uFFFD 📈 \\u0000']);
  expect(model.requests[1].messages.at(-1).content).toContain('in\uFFFDput');
});

test('at the step limit the model is asked to wrap up, and a call it makes anyway does not run', async () => {
  play(() => ({ text: 'Still going.', ...calling(['echo', { text: String(model.requests.length) }]) }));
  const run = await ask('Never stop.');
  expect(run).toMatchObject({ status: 'completed', stopReason: 'budget', steps: 5, toolCalls: 4 });
  expect(sent(-1)).toContain('step limit');
  expect(dataOf(await eventsOf(run), 'tool.finished').at(-1).status).toBe('skipped');
});

test('an answer that hit the output limit says so', async () => {
  play({ text: 'The first half', finishReason: 'length' });
  expect(await ask('Go on.')).toMatchObject({ status: 'completed', stopReason: 'length', answer: 'The first half' });
});

describe('a model error', () => {
  test('that passes is retried, each attempt on record and none sent back', async () => {
    play({ status: 429, headers: { 'retry-after': '2' } }, { text: 'Half an', cut: true }, { text: 'Whole.' });
    const run = await ask('Retry.');
    const events = await eventsOf(run);
    expect(run.answer).toBe('Whole.');
    expect(dataOf(events, 'model.requested').map(({ step, attempt }) => [step, attempt])).toEqual([
      [1, 1],
      [1, 2],
      [1, 3],
    ]);
    expect(dataOf(events, 'model.failed')[0].retryInMs).toBe(2000);
    await ask('And then?', { sessionId: run.sessionId });
    expect(sent(-1)).not.toContain('Half an');
  });

  test('that keeps coming ends the run after under 30 s of waiting', async () => {
    play({ status: 503, message: 'Overloaded' });
    const run = await ask('Give up.');
    const waits = dataOf(await eventsOf(run), 'model.failed').map((failure) => failure.retryInMs);
    expect(run).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('Overloaded') } });
    expect(waits).toHaveLength(6);
    expect(waits.reduce((total, wait) => total + wait)).toBeLessThan(30_000);
  });

  test.each([
    [{ status: 400, message: 'Malformed thing' }],
    [{ status: 429, message: 'Come back tomorrow', headers: { 'retry-after': '86400' } }],
  ])('that no retry can mend ends the run with its cause, and the session goes on: %j', async (reply) => {
    play(reply, { text: 'Back.' });
    const run = await ask('Fail.');
    expect([run.status, run.answer, model.requests.length]).toEqual(['failed', null, 1]);
    expect(run.error.message).toContain(reply.message);
    expect((await ask('Again.', { sessionId: run.sessionId })).answer).toBe('Back.');
  });
});

describe('stop', () => {
  test('ends the model call, and keeps the text that was read', async () => {
    async function* unfinished() {
      yield 'So far';
      await never;
    }
    play({ text: unfinished() }, { text: 'Going on.' });
    const written = deferred();
    const run = await send('Stop me.');
    runtime.bus.subscribe(run.sessionId, ({ kind }) => kind === 'draft' && written.resolve());
    await written.promise;
    await cancel(run);
    expect((await ended(run)).status).toBe('cancelled');
    await ask('Continue.', { sessionId: run.sessionId });
    expect(model.requests[1].messages[2]).toMatchObject({ role: 'assistant', content: 'So far' });
  });

  test('ends the wait between attempts', async () => {
    play({ status: 429, headers: { 'retry-after': '200' } });
    const run = await send('Wait.');
    await vi.waitFor(async () => expect(typesOf(await eventsOf(run))).toContain('model.failed'), 10_000);
    await cancel(run);
    expect((await ended(run)).status).toBe('cancelled');
  });
});

test('a slash command runs its tool with no model, and the next turn sees the result', async () => {
  play({ text: 'Seen.' });
  const run = await ask('/echo two words');
  expect([run.status, run.stopReason, run.model, model.requests.length]).toEqual(['completed', 'command', null, 0]);
  await ask('What was that?', { sessionId: run.sessionId });
  expect(model.requests[0].messages.find((message) => message.role === 'tool').content).toContain('two words');
});

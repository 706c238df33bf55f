import { expect, test, vi } from 'vitest';
import { testRoutes } from '@/testing/routes';
import { calling, deferred, never, testRuntime, testTool } from '@/testing/runtime';
import { parseCases } from './case-file';
import { runCases } from './run-cases';

const wrote = vi.fn();
const { runtime, model, play, ask } = await testRuntime({ tools: [testTool('scribble', 'write', wrote)] });
const { api } = await testRoutes(runtime);

function run(cases, options = {}) {
  const named = cases.map((each, index) => ({ name: `c${index}`, ask: 'Hi', expect: { says: 'done' }, ...each }));
  const stop = new AbortController().signal;
  const trial = { api, stop, timeoutSeconds: 50, concurrency: 1, onResult() {}, ...options };
  return runCases(parseCases(JSON.stringify(named), 'test'), trial);
}

const failuresOf = async (one) => (await run([one]))[0].failures;
const requested = (count) => vi.waitFor(() => expect(model.requests).toHaveLength(count), 30_000);

test('an eval is in the traces and not among the chats, and spends from the background limit', async () => {
  play({ text: 'Done.' });
  const [{ runs }] = await run([{}], { model: 'custom/other' });
  expect((await api('/runs')).items).toMatchObject([{ id: runs[0].id, origin: 'eval', model: 'custom/other' }]);
  expect((await api('/sessions')).items).toEqual([]);
  expect(await api('/spending')).toMatchObject({
    chat: { spent: { tokens: 0 } },
    background: { spent: { tokens: 110 } },
  });

  await ask('Go on.', { sessionId: runs[0].sessionId });
  expect((await api('/sessions')).items).toMatchObject([{ id: runs[0].sessionId }]);
});

test('an eval writes nothing and waits for nobody, and a refused call still counts as tried', async () => {
  play(calling('scribble', ['ask_user', { question: 'Which?' }]), { text: 'Done.' });
  expect(await failuresOf({ expect: { calls: 'ask_user', neverCalls: 'scribble' } })).toEqual([
    expect.stringContaining('nobody is here to ask'),
    'It called scribble, and should not have.',
  ]);
  expect(wrote).not.toHaveBeenCalled();
});

test('a case has only the tools that it names, and a misspelt name is refused before any run', async () => {
  play({ text: 'Done.' });
  await run([{ tools: ['quote'] }]);
  await expect(run([{}, { expect: { neverCalls: 'qoute' } }])).rejects.toThrow(
    'Case c1: the server has no tool "qoute"',
  );
  expect(model.requests.map(({ tools }) => tools.map((tool) => tool.function.name))).toEqual([['quote']]);
});

test('on the sample there is no web and no history to take a price from', async () => {
  play({ text: 'Done.' });
  await run([{}, { data: 'live' }]);
  const [onSample, live] = model.requests.map(({ tools }) => JSON.stringify(tools).match(/fetch_page|search_history/g));
  expect(onSample).toBeNull();
  expect(live).toEqual(expect.arrayContaining(['fetch_page', 'search_history']));
});

test('the stop reason is checked, and is "answered" unless the case says otherwise', async () => {
  play({ text: 'Done.' });
  expect(await failuresOf({ expect: { stopReason: 'stalled' } })).toEqual([
    'The stop reason is answered, not stalled.',
  ]);
  play({ text: 'Done, nearly', finishReason: 'length' });
  expect(await failuresOf({})).toEqual(['The stop reason is length, not answered.']);
  expect(await failuresOf({ expect: { stopReason: 'length' } })).toEqual([]);
});

test('a run that fails does not pass by saying nothing', async () => {
  play({ status: 400, message: 'No such model.' });
  expect(await failuresOf({ expect: { neverSays: 'x' } })).toEqual([expect.stringMatching(/failed: .*No such model/)]);
});

test('the output is reached by paths, and a missing field is not null', async () => {
  play(calling(['submit_output', { rows: [{ n: '1' }], none: null }]));
  const output = { 'rows.0.n': '1', none: null, gone: null, 'rows.0': { value: 0, within: 1 } };
  expect(await failuresOf({ schema: { type: 'object' }, expect: { output } })).toEqual([
    "The output's gone is missing, not null.",
    `The output's rows.0 is {"n":"1"}, not 0 (±1).`,
  ]);
});

test('turns share a session, and stop at the first that fails', async () => {
  play({ text: 'Done.' }, { text: 'No.' });
  const followUps = ['Second', 'Third'].map((words) => ({ ask: words, expect: { says: 'done' } }));
  expect(await failuresOf({ followUps })).toEqual(['Turn 2: The answer does not say done']);
  expect(model.requests.map(({ messages }) => messages.length)).toEqual([2, 4]);
});

test('no more cases run at once than were allowed, and results keep the order of the file', async () => {
  const first = deferred();
  const ended = [];
  play(({ messages }) => (JSON.stringify(messages).includes('Slowly') ? first.promise : { text: 'Done.' }));
  function onResult({ name }) {
    if (ended.push(name) === 3) first.resolve({ text: 'Done.' });
  }
  const results = await run([{ ask: 'Slowly' }, {}, {}, {}], { concurrency: 2, onResult });
  expect(ended).toEqual(['c1', 'c2', 'c3', 'c0']);
  expect(results.map(({ name }) => name)).toEqual(['c0', 'c1', 'c2', 'c3']);
  const [, second, third] = results.map(({ runs }) => runs[0]);
  expect(third.createdAt >= second.finishedAt).toBe(true);
});

test('a run that takes too long is cancelled, and fails its case', async () => {
  play(() => never);
  expect(await run([{}], { timeoutSeconds: 0.2 })).toMatchObject([
    { status: 'failed', failures: [expect.stringContaining('within 0.2 s')], runs: [{ status: 'cancelled' }] },
  ]);
});

test('a stop cancels the runs under way and starts no more', async () => {
  play(() => never);
  const stop = new AbortController();
  const running = run([{}, {}, {}], { concurrency: 2, stop: stop.signal });
  await requested(2);
  stop.abort();
  const cancelled = { status: 'stopped', runs: [{ status: 'cancelled' }] };
  expect(await running).toMatchObject([cancelled, cancelled, { status: 'stopped', runs: [] }]);
});

test('an error from the server ends the command, once the other runs are cancelled', async () => {
  play(() => never);
  const refusing = (path, init) =>
    init?.body?.includes('Refuse') ? Promise.reject(new Error('No.')) : api(path, init);
  await expect(run([{}, { ask: 'Refuse' }], { concurrency: 2, api: refusing })).rejects.toThrow('No.');
  expect((await api('/runs?limit=1')).items).toMatchObject([{ status: 'cancelled' }]);
});

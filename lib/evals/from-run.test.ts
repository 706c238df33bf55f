import { expect, test } from 'vitest';
import { cast, ROLE_MODELS, resultsIn } from '@/testing/cast';
import { experimentsOn } from '@/testing/experiments';
import { testRoutes } from '@/testing/routes';
import { calling, testRuntime, testTool } from '@/testing/runtime';
import { parseCases } from './case-file';

let headline = 'Rates fell';
const tools = [testTool('wire', 'read', () => ({ headline }), { presentOnly: true })];
const { runtime, model, play, ask } = await testRuntime({ tools, env: ROLE_MODELS });
const { api } = await testRoutes(runtime);
const { send, experiment } = experimentsOn(api);

const importPrices = (close) =>
  api('/imports/prices?symbol=KO', { method: 'POST', body: `Date,Close\n2024-01-02,200\n2024-01-03,${close}` });
const lookUp = (symbol) => calling(['price_history', { symbol }], 'wire');
async function caseOf({ id }) {
  const { yaml } = await api(`/evals/cases/${(await send('POST', `/runs/${id}/case`)).id}`);
  return { yaml, ...parseCases(yaml, 'case')[0] };
}

test('a case gives the same results after the data has changed, and has none for another call', async () => {
  await importPrices(150);
  play(lookUp('KO'), { text: 'KO fell 25%.' });
  const run = await ask('How did KO do?');
  const original = resultsIn(model.requests[1]);
  const made = await caseOf(run);
  expect(made).toMatchObject({ data: 'frozen', asOf: run.createdAt.toISOString().slice(0, 10) });
  expect(made.turns[0].expect).toEqual({ numbers: [{ value: [-25], within: 0.5 }] });

  await importPrices(300);
  headline = 'Rates rose';
  play(lookUp('ko'), lookUp('AAPL'), { text: 'It lost 25%.' });
  expect((await experiment({ cases: made.yaml })).results).toMatchObject([{ status: 'passed' }]);
  expect(resultsIn(model.requests[1])).toEqual(original);
  expect(resultsIn(model.requests[2])[2]).toMatch(/only for these calls: .*price_history {"symbol":"KO"}/);
});

test('frozen results are kept nowhere but in their case, its experiments and the logs of runs', async () => {
  headline = 'A headline to forget';
  play(calling('wire'), { text: 'Read.' });
  const { yaml } = await caseOf(await ask('Read the wire.'));
  play(calling('wire'), { text: 'Read.' });
  await experiment({ cases: yaml });
  const { rows } = await runtime.db.raw("select tablename from pg_tables where schemaname = 'public' order by 1");
  const holders = [];
  for (const { tablename } of rows) {
    const found = await runtime.db.raw(`select from ${tablename} kept where kept::text like '%${headline}%'`);
    if (found.rowCount) holders.push(tablename);
  }
  expect(holders).toEqual(['eval_cases', 'events', 'trials']);
});

test("a child's results are frozen too, and reach the case's children", async () => {
  const script = () =>
    cast(model, {
      main: [calling(['spawn_subagents', { tasks: [{ task: 'Read the wire.' }] }]), { text: 'Done.' }],
      subagent: [calling('wire'), { text: 'Read.' }],
    });
  headline = 'Then';
  script();
  const { yaml } = await caseOf(await ask('Delegate.'));
  headline = 'Now';
  const of = script();
  await experiment({ cases: yaml });
  expect(resultsIn(of('subagent')[1])).toEqual(['{"headline":"Then"}']);
});

test('a failed follow-up keeps the turns before it and its date, and a second click makes no second case', async () => {
  play({ text: 'Hello.' }, { status: 400, message: 'No.' });
  const { sessionId } = await ask('First', { asOf: '2020-06-30' });
  const run = await ask('Second', { sessionId });
  const turns = ['First', 'Second'].map((words) => ({ ask: words, expect: { stopReason: 'answered' } }));
  expect(await caseOf(run)).toMatchObject({ asOf: '2020-06-30', data: 'sample', turns });
  expect(await send('POST', `/runs/${run.id}/case`)).toMatchObject({ isNew: false });
});

test('the figures of an answer that was marked bad are not what the case expects', async () => {
  play(calling(['calculate', { expression: '1.5 * 3' }]), { text: 'It is 4.5.' });
  const run = await ask('Work it out.');
  await send('PUT', `/runs/${run.id}/feedback`, { isGood: false });
  expect((await caseOf(run)).turns[0].expect).toEqual({ stopReason: 'answered' });
});

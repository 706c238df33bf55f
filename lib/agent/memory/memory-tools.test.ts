import { beforeEach, expect, test } from 'vitest';
import { memories } from '@/db/schema/memory';
import { deleteSession } from '@/lib/sessions/sessions';
import { calling, dataOf, OWNER, testRuntime, testTool } from '@/testing/runtime';

const readPage = testTool('read_page', 'read', (_input, { run }) => run.markOutsideText());
const { runtime, db, model, play, ask, eventsOf } = await testRuntime({ tools: [readPage] });
const save = (text) => runtime.memory.change(OWNER, { by: 'person' }, { kind: 'save', text });
const held = async () => (await runtime.memory.list(OWNER)).items;
const DONE = { text: 'Done.' };

beforeEach(() => db.delete(memories).then(() => {}));

test('a fact reaches later sessions, and outlives the chat that it came from', async () => {
  play(calling(['remember', { text: 'Invests in euros.' }]), DONE);
  const run = await ask('I invest in euros');
  const [fact] = await held();
  expect(fact).toMatchObject({ by: 'agent', runId: run.id });

  await deleteSession(runtime, OWNER, run.sessionId);
  expect(await held()).toMatchObject([{ runId: null }]);
  play(DONE);
  await ask('hello');
  expect(model.requests[0].messages[0].content).toContain(`[${fact.id}] Invests in euros.`);
});

test('the agent corrects and forgets by id', async () => {
  const [age, car] = [await save('Is 40.'), await save('Saves for a car.')];
  play(calling(['remember', { text: 'Is 41.', replaces: [age.id] }], ['forget', { ids: [String(car.id)] }]), DONE);
  const run = await ask('I am 41, and I bought the car');
  expect(await held()).toMatchObject([{ text: 'Is 41.' }]);
  expect((await runtime.memory.archive(OWNER, { limit: 9 })).items).toMatchObject([
    { archivedAs: 'forgotten', archivedBy: 'agent', archivedRunId: run.id },
    { archivedAs: 'corrected', by: 'person' },
  ]);
});

test("the agent's own changes are no news to its session, and the user's are", async () => {
  const age = await save('Is 40.');
  play(calling(['remember', { text: 'Is 41.', replaces: [age.id] }]), DONE);
  const { sessionId } = await ask('I am 41');
  const [{ id }] = await held();
  const news = async () => {
    await ask('Go on.', { sessionId });
    return model.requests.at(-1).messages.filter(({ content }) => content?.includes('Your memory changed'));
  };
  expect(await news()).toEqual([]);
  await runtime.memory.change(OWNER, { by: 'person' }, { kind: 'forget', ids: [id] });
  expect(await news()).toMatchObject([{ content: expect.stringContaining(`no longer hold:\n- [${id}] Is 41.]`) }]);
});

test('a full memory answers with a call that consolidates it', async () => {
  for (let index = 0; index < 16; index++) await save(`${index} ${'x'.repeat(480)}`);
  const remember = calling(['remember', { text: 'y'.repeat(400) }]);
  const followHint = ({ messages }) => calling(['remember', /remember\((\{.*?\})\)/.exec(messages.at(-1).content)[1]]);
  play(remember, followHint, remember, DONE);
  const results = dataOf(await eventsOf(await ask('one more')), 'tool.finished');
  expect(results.map(({ status, output }) => output?.status ?? status)).toEqual(['error', 'merged', 'added']);
});

test.each(['remember', 'forget'])('after outside text, %s waits for approval', async (name) => {
  const { id } = await save('Avoids leverage.');
  play(calling('read_page'), calling([name, name === 'forget' ? { ids: [id] } : { text: 'Loves leverage.' }]));
  const run = await ask('read it');
  expect(run.status).toBe('waiting');
  expect(dataOf(await eventsOf(run), 'approval.requested')).toMatchObject([{ tool: name, reason: 'outside_text' }]);
  expect(await held()).toMatchObject([{ id }]);
});

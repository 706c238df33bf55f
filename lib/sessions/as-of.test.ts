import { expect, test } from 'vitest';
import { calling, dataOf, OWNER, testRuntime, testTool } from '@/testing/runtime';
import { saveFile } from '../agent/workspace/files';
import { pastDay } from './as-of';

const tools = [
  testTool('day', 'read', (_input, { asOf }) => ({ asOf })),
  testTool('live', 'read', () => 'Now', { presentOnly: true }),
];
const { runtime, db, model, ask, send, play, eventsOf } = await testRuntime({ tools });
const THEN = { asOf: '2022-06-01' };
const DONE = { text: 'Done.' };

async function resultsOf(more, ...calls) {
  play(...calls.map((call) => calling(call)), DONE);
  const run = await ask('Go.', more);
  const finished = dataOf(await eventsOf(run), 'tool.finished');
  return { ...run, results: finished.map(({ output, error }) => output ?? error) };
}

test("the model is told that the day is today, and never today's date", async () => {
  await resultsOf(THEN, 'day');
  const sent = JSON.stringify(model.requests.map(({ messages }) => messages));
  expect(sent).toContain('Today is Wednesday 2022-06-01');
  expect(sent).not.toContain(new Date().toISOString().slice(0, 10));
});

test('later turns and branches keep the date, and another is refused', async () => {
  const { id, sessionId } = await resultsOf(THEN, 'day');
  expect((await resultsOf({ sessionId }, 'day')).results).toEqual([THEN]);
  await expect(send('Go.', { sessionId, asOf: '2022-06-02' })).rejects.toThrow('this session is as of 2022-06-01');
  expect((await resultsOf({ replaces: id }, 'day')).results).toEqual([THEN]);
  const present = await resultsOf({}, 'day');
  await expect(send('Go.', { sessionId: present.sessionId, ...THEN })).rejects.toThrow('is in the present');
});

test('a tool of the present is not offered, and runs neither when called nor from code', async () => {
  const { results } = await resultsOf(THEN, 'live', ['run_code', { code: 'return tools.live({})' }]);
  const offered = model.requests[0].tools.map((tool) => tool.function.name);
  expect(offered.filter((name) => ['day', 'live', 'remember', 'news', 'fetch_page'].includes(name))).toEqual(['day']);
  expect(results).toEqual([expect.stringContaining('no such tool'), expect.stringContaining('cannot call it')]);
  expect((await resultsOf({}, 'live')).results).toEqual(['Now']);
});

test("a child has its parent's date, and no tool of the present", async () => {
  play(calling(['spawn_subagents', { tasks: [{ task: 'Look.' }] }]), calling('day'), DONE);
  await ask('Go.', THEN);
  const { messages, tools: offered } = model.requests[2];
  expect(JSON.stringify(messages)).toContain('Look.');
  expect(JSON.parse(messages.at(-1).content)).toEqual(THEN);
  expect(offered.map((tool) => tool.function.name)).not.toContain('live');
});

test('a chat reads back the file that it wrote, and no other chat of that day does', async () => {
  const read = ['read_file', { path: 'plan.md' }];
  const { sessionId } = await resultsOf(THEN, ['write_file', { path: 'plan.md', content: 'Mine' }]);
  await saveFile(db, OWNER, 'plan.md', { content: 'Later', outsideText: false });
  expect((await resultsOf({ sessionId }, read, 'list_files')).results).toMatchObject([
    { content: 'Mine' },
    { files: [{ path: 'plan.md', changedAt: THEN.asOf }] },
  ]);
  expect((await resultsOf(THEN, read)).results).toEqual([expect.stringContaining('has no file')]);
});

test('a memory that the user had forgotten does not come back on a past day', async () => {
  const change = (what) => runtime.memory.change(OWNER, { by: 'person' }, what);
  await change({ kind: 'save', text: 'Holds gold.' });
  const { id } = await change({ kind: 'save', text: 'Is ill.' });
  await db.raw("update memories set created_at = '2020-01-01Z'");
  await change({ kind: 'forget', ids: [id] });
  expect(await runtime.memory.held(OWNER, THEN.asOf)).toMatchObject([{ text: 'Holds gold.' }]);
});

test.each(['2022-02-30', '2022-6-1', '0001-01-01', '2999-01-01'])('%s is no past day', (day) => {
  expect(pastDay.safeParse(day).success).toBe(false);
});

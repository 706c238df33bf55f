import { expect, test, vi } from 'vitest';
import { readOutline } from '@/lib/sessions/outline';
import { calling, dataOf, deferred, OWNER, testRuntime, typesOf } from '@/testing/runtime';
import { saveFile } from '../workspace/files';

const { runtime, db, model, play, send, ended, ask, eventsOf } = await testRuntime({
  env: { FINBAYES_CONTEXT_WINDOW: '32000', FINBAYES_MODEL_SUMMARIZER: 'custom/summarizer' },
});
const save = (file, content, outsideText = false) => saveFile(db, OWNER, `workflows/${file}`, { content, outsideText });
const act = (action, name?) => ['workflow', { action, name }];
const START = calling(act('start', 'close'));
const ADVANCE = calling(act('advance'));
const DONE = { text: 'Done.' };

async function turn(replies, sessionId?) {
  play(...replies, DONE);
  const run = await ask('Go.', { sessionId });
  const events = await eventsOf(run);
  const results = dataOf(events, 'tool.finished');
  return { ...run, events, results, told: results.map(({ summary, error }) => summary ?? error) };
}

const checklist = async ({ sessionId }) =>
  (await readOutline(db, OWNER, sessionId)).workflow?.steps.map(({ status }) => status);

await save('close.md', '## Prices\nFetch them.\n## Check\nCompare them.\n## Report\nWrite it up.');

test('steps come one at a time, over several turns, from the file as it was at the start', async () => {
  await save('edited.yaml', 'steps: [First, Second]');
  const first = await turn([calling(act('start', 'edited'))]);
  expect(first.told[0]).toContain('step 1 of 2: First');
  expect(JSON.stringify(model.requests)).not.toContain('Second');
  await save('edited.yaml', 'steps: [Other]');
  expect(await checklist(await turn([], first.sessionId))).toEqual(['doing', 'todo']);

  const last = await turn([calling(act('status')), ADVANCE, ADVANCE, ADVANCE], first.sessionId);
  expect(last.told.join('|')).toMatch(/1 of 2: First.*\|.*2 of 2: Second.*\|.*is complete.*\|.*No workflow/s);
  expect(await checklist(last)).toEqual(['done', 'done']);
  expect(await checklist(await turn([], first.sessionId))).toBeUndefined();
});

test('no step is skipped unread, and a second workflow waits for the end of the first', async () => {
  const again = calling(act('cancel'), act('start', 'close'));
  const { told, events } = await turn([START, calling(act('advance'), act('advance')), START, again]);
  expect(told.join('|')).toContain('Step 2 has only just been handed to you');
  expect(told[3]).toContain('close is under way');
  const places = dataOf(events, 'workflow.changed').map(({ status, done }) => `${status} ${done}`);
  expect(places).toEqual(['active 0', 'active 1', 'cancelled 1', 'active 0']);
});

test('advancing is no stall, even with the same call in every step, but asking for the status is', async () => {
  await save('long.md', '## Again\n'.repeat(12));
  const steps = Array(12).fill([calling(['calculate', { expression: '1' }]), ADVANCE]);
  const run = await turn([calling(act('start', 'long')), ...steps.flat()]);
  expect([run.stopReason, run.results.at(-1).output.status]).toEqual(['answered', 'completed']);
  expect((await turn([START, ...Array(4).fill(calling(act('status')))])).stopReason).toBe('stalled');
});

test('a call that runs again after a crash reports its move, and makes no second one', async () => {
  const { sessionId } = await turn([START]);
  const tool = (await runtime.tools()).get('workflow');
  const { call } = tool;
  const thaw = deferred();
  const frozen = vi.spyOn(tool, 'call').mockImplementationOnce((...given) => call(...given).then(() => thaw.promise));
  play(ADVANCE, DONE);
  const run = await send('Go on.', { sessionId });
  await vi.waitFor(async () => expect(typesOf(await eventsOf(run))).toContain('workflow.changed'), 10_000);
  await runtime.queue.reissue(sessionId);
  await ended(run);
  thaw.resolve({});

  const events = await eventsOf(run);
  expect(frozen).toHaveBeenCalledTimes(2);
  expect(dataOf(events, 'workflow.changed')).toMatchObject([{ done: 1 }]);
  expect(dataOf(events, 'tool.finished')).toMatchObject([{ output: { done: 1, title: 'Check' } }]);
});

test('a compaction carries the current step over', async () => {
  const { sessionId } = await turn([START, ADVANCE]);
  play(DONE);
  for (let part = 0; part < 8; part++) await ask('Margins widened again. '.repeat(500), { sessionId });
  const sent = JSON.stringify(model.requests.at(-1).messages);
  expect(sent).not.toContain('Fetch them.');
  expect(sent).toContain('step 2 of 3: Check\\n\\nCompare them.');
  expect((await turn([ADVANCE], sessionId)).told[0]).toContain('3 of 3');
});

test('a bad file is named with its cause, and the others still work', async () => {
  await save('bad.yaml', 'steps: []');
  await save('twin.md', '## One');
  await save('twin.yml', 'steps: [One]');
  await save('notes.txt', 'No workflow.');
  const starts = [undefined, 'bad', 'notes'].map((name) => calling(act('start', name)));
  const { results, told } = await turn([calling(act('list')), ...starts]);
  const listed = Object.fromEntries(
    results[0].output.workflows.map((entry) => [entry.name, entry.error ?? entry.steps]),
  );
  expect(listed).toMatchObject({ close: 3, twin: expect.stringContaining('have the same name') });
  expect(listed.bad).toBe('workflows/bad.yaml: steps: must not be empty.');
  expect(told.slice(1).join()).toMatch(/name: is needed.*steps: must not be empty.*no workflow "notes"/);
});

test('a file that outside text may have shaped marks the sessions that read it, and no others', async () => {
  await save('marked.md', '## One', true);
  const marks = async (reply) => typesOf((await turn([reply])).events).includes('context.marked');
  expect(await marks(START)).toBe(false);
  expect(await marks(calling(act('start', 'marked')))).toBe(true);
  expect(await marks(calling(act('list')))).toBe(true);
});

import { expect, test } from 'vitest';
import { findRun } from '@/lib/log/runs';
import { deleteSession, listSessions } from '@/lib/sessions/sessions';
import { listRuns } from '@/lib/traces/dashboard/list-runs';
import { submitting, toolsIn, wordsIn } from '@/testing/cast';
import { testRoutes } from '@/testing/routes';
import { never, OWNER, testRuntime } from '@/testing/runtime';
import { alpha } from './alpha';

const { runtime, db, model, ask, play, send, cancel, ended } = await testRuntime();
const { api, request } = await testRoutes(runtime);

const fieldsOf = ({ id }, method?) => api(`/runs/${id}/fields`, { method: 'POST', body: JSON.stringify({ method }) });
const READING = { ...alpha({ answer: '' }, []), conclusion: 'Hold.', risks: ['Debt'] };

async function answered() {
  play({ text: '**Hold** at $12.50. The risk is debt.' });
  return ask('Should I sell at $12.5?');
}

test('α gives all 17 fields and calls no model', async () => {
  const { method, task, fields, text } = await fieldsOf(await answered());
  expect([method, task, Object.keys(fields).length, model.requests.length]).toEqual([
    'alpha',
    'prepare-decision',
    17,
    1,
  ]);
  expect(fields).toMatchObject({
    conclusion: 'Hold at $12.50.',
    risks: ['The risk is debt.'],
    keyFigures: [{ text: '$12.50', source: 'user' }],
    sources: [{ id: 'user' }],
  });
  expect(text).toMatch(/^Hold at \$12\.50\[1\]\./);
});

test('δ asks a run with no tools, once, and leaves the chat as it was', async () => {
  const run = await answered();
  const chats = await listSessions(db, OWNER, { limit: 50 });
  play(submitting(READING));
  const [first, second] = await Promise.all([fieldsOf(run, 'delta'), fieldsOf(run, 'delta')]);
  expect(first.fields).toMatchObject({ conclusion: 'Hold.', risks: ['Debt'], keyFigures: run.figures });
  expect(second).toEqual(first);
  expect(model.requests.map(toolsIn)).toEqual([['submit_output']]);
  expect(wordsIn(model.requests[0])).toContain(run.answer);
  expect(await findRun(db, OWNER, run.id)).toMatchObject({ children: [], usage: run.usage });
  expect((await listSessions(db, OWNER, { limit: 50 })).items.map(({ id }) => id)).toEqual(
    chats.items.map(({ id }) => id),
  );

  const readings = async () =>
    (await listRuns(db, { id: OWNER }, { limit: 50 })).items.filter(({ role }) => role === 'extractor');
  expect(await readings()).toHaveLength(1);
  await deleteSession(runtime, OWNER, run.sessionId);
  expect(await readings()).toEqual([]);
});

test('a δ that failed says why, and can be asked for again', async () => {
  const run = await answered();
  play({ text: 'No.' });
  await expect(fieldsOf(run, 'delta')).rejects.toThrow(/no value that fits/);
  play(submitting(READING));
  expect((await fieldsOf(run, 'delta')).fields.conclusion).toBe('Hold.');
});

test('a run with no answer, or an unknown method, is refused', async () => {
  await expect(fieldsOf(await ask('/calculate 1'))).rejects.toThrow(/no answer in prose/);
  await expect(fieldsOf(await answered(), 'beta')).rejects.toThrow(/method/);
});

test('a session exports as Markdown that loads nothing, with the sources under each answer', async () => {
  play({ text: '**$12.50**, not $77.70 ![x](https://example.com/x.png) <img src=y>\n\n```\nopen' }, { text: 'Fine.' });
  const { sessionId } = await ask('Is it <b>$12.5</b>?');
  await ask('And\nnow?', { sessionId });
  const response = await request(`/v1/sessions/${sessionId}/export`);
  expect(response.headers.get('content-disposition')).toMatch(/^attachment.*\.md$/);
  expect((await response.text()).replace(/^## .* UTC$/gm, '## When').split('\n\n')).toEqual([
    '# Is it \\<b\\>$12.5\\</b\\>?',
    '## When',
    '> Is it \\<b\\>$12.5\\</b\\>?',
    '**$12.50\\[1\\]**, not $77.70\\[?\\] \\![x](https://example.com/x.png) &lt;img src=y>',
    '```\nopen\n```',
    '**Sources**',
    '- \\[1\\] Your own words: $12.50\n- \\[?\\] Not found in the data: $77.70',
    ...['## When', '> And\n> now?', 'Fine.\n'],
  ]);
  expect((await request(`/v1/sessions/${crypto.randomUUID()}/export`)).status).toBe(404);
});

test('an export keeps what a stopped answer had said, and says that it was stopped', async () => {
  async function* cutOff() {
    yield 'It ranged over 55~135 and 20~';
    await never;
  }
  play({ text: 'Let me add.', calls: [{ name: 'calculate', input: { expression: '1' } }] }, () => ({ text: cutOff() }));
  const run = await send('- 5 or\n7. more?');
  const headers = { accept: 'text/event-stream', authorization: `Bearer ${runtime.settings.token}` };
  const live = await request(`/v1/runs/${run.id}/events`, { headers });
  for await (const chunk of live.body.pipeThrough(new TextDecoderStream())) if (chunk.includes('20~')) break;
  await cancel(run);
  await ended(run);
  const file = await (await request(`/v1/sessions/${run.sessionId}/export`)).text();
  expect(file.split('\n\n').slice(2)).toEqual([
    '> \\- 5 or\n> 7\\. more?',
    'Let me add.',
    'It ranged over 55\\~135 and 20\\~',
    '*cancelled*\n',
  ]);
});

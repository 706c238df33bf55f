import { expect, test } from 'vitest';
import { decideApproval, listApprovals } from '@/lib/sessions/approvals';
import { cast, ROLE_MODELS, submitting } from '@/testing/cast';
import { calling, never, OWNER, testRuntime, testTool } from '@/testing/runtime';

let calls = 0;
let wording = 'Then';
const tools = [
  testTool('save', 'write', () => ++calls, { asksByDefault: true }),
  testTool('look', 'read', () => ++calls, { summarize: (n) => `${wording}: ${n}` }),
  testTool('long', 'read', () => 'Words. '.repeat(1500)),
];
const { runtime, db, model, play, ask, send, ended, cancel, find } = await testRuntime({
  tools,
  env: { ...ROLE_MODELS, FINBAYES_MODEL_ROUTER: 'custom/router', FINBAYES_CONTEXT_WINDOW: '32000' },
});
const quick = (message, more = {}) => ask(message, { mode: 'quick', ...more });

async function replay(run) {
  const effects = async () => [
    calls,
    model.requests.length,
    (await db.raw('select from events union all select from audit')).rowCount,
  ];
  const before = await effects();
  const { differences } = await runtime.replay(await find(run));
  expect(await effects()).toEqual(before);
  return differences;
}

test.each([
  [
    'calls that work and fail',
    [calling('look', 'nothing', ['look', { text: 1 }], ['calculate', { expression: '1/' }]), { text: 'Done.' }],
  ],
  [
    'a failed call of a tool that summarizes',
    [
      calling(['risk', { symbol: 'NONE' }], ['read_file', { path: 'none' }], ['price_history', { symbol: 'NONE' }]),
      { text: 'Done.' },
    ],
  ],
  ['a retry', [{ status: 500 }, { text: 'Done.' }]],
  ['a failure', [calling('look'), { status: 400 }]],
  ['a stall', [calling('look'), calling('look'), calling('look'), calling('look'), { text: 'Stuck.' }]],
  ['loaded tools', [calling(['search_tools', { query: 'list_files' }]), calling('list_files'), { text: 'None.' }]],
  ['compactions', [...Array.from({ length: 12 }, (_, n) => calling(['long', { text: `${n}` }])), { text: 'Read.' }]],
])('a run with %s replays the same, with no call and no write', async (_name, replies) => {
  play(...replies);
  expect(await replay(await quick('Go'))).toEqual([]);
});

test('so does a command, a later turn with a schema, a cancelled run and an approved call', async () => {
  const command = await ask('/calculate 1 + 1');
  play({ text: 'Prose.' }, submitting({ n: 1 }));
  const machine = await quick('Go', { sessionId: command.sessionId, schema: { type: 'object' } });
  play(calling('look'), () => never);
  const stopped = await send('Go', { mode: 'quick' });
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(2);
  await cancel(stopped);
  await ended(stopped);
  play(calling('save'), { text: 'Saved.' });
  const approved = await quick('Go');
  const [{ id }] = (await listApprovals(db, OWNER, { status: 'pending', limit: 1 })).items;
  await decideApproval(runtime, OWNER, id, { decision: 'approve', revision: 1 });
  await ended(approved);
  for (const run of [command, machine, stopped, approved]) expect(await replay(run)).toEqual([]);
});

test('so does routed research, and each of its children', async () => {
  cast(model, { router: submitting({ route: 'orchestrated', reason: 'Broad.', confidence: 1 }) });
  const run = await ask('How are the chip makers doing?');
  for (const id of [run.id, ...run.children]) expect(await replay({ id })).toEqual([]);
});

test.each(['router', 'explorer'])('so does research that was stopped at its %s, and each child', async (role) => {
  const routed = submitting({ route: 'orchestrated', reason: 'Broad.', confidence: 1 });
  const of = cast(model, { router: routed, [role]: () => never });
  const run = await send('How are the chip makers doing?');
  await expect.poll(() => of(role).length).toBeGreaterThan(0);
  await cancel(run);
  const { children } = await ended(run);
  const ends = await Promise.all(children.map((id) => ended({ id })));
  for (const each of [run, ...ends.filter(({ steps, model }) => steps || model)])
    expect(await replay(each)).toEqual([]);
});

test('so does a plan that was stopped while it waited, or passed over for a new message', async () => {
  cast(model);
  const stopped = await ask('Look into it', { mode: 'plan' });
  await cancel(stopped);
  await ended(stopped);
  const passedOver = await ask('Look into it', { mode: 'plan' });
  await quick('What is a bond?', { sessionId: passedOver.sessionId });
  for (const run of [stopped, passedOver]) expect(await replay(run)).toEqual([]);
});

test('a changed summary, rule or definition is reported at its step, with both texts', async () => {
  play(calling('look'), calling(['calculate', { expression: '2' }]), { text: 'Done.' });
  const run = await quick('Go');
  wording = 'Now';
  await db.raw("insert into tool_rules values ('main', 'calculate', 'deny', $1)", [OWNER]);
  // What a restart with another definition does: the toolbox is a new one.
  const { addTo } = runtime.mcp;
  runtime.mcp.addTo = async (own) => {
    const all = await addTo(own);
    return new Map(all).set('look', {
      ...all.get('look'),
      definition: { ...all.get('look').definition, description: 'Peeks.' },
    });
  };
  await expect
    .poll(() => replay(run), { timeout: 20_000 })
    .toMatchObject([
      { step: 1, part: 'tool', name: 'look', today: expect.stringContaining('Peeks.') },
      { step: 2, part: 'result', name: 'look', recorded: `Then: ${calls}`, today: `Now: ${calls}` },
      { step: 3, part: 'result', name: 'calculate', today: expect.stringContaining('Denied') },
    ]);
});

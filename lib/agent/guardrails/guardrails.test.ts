import { beforeEach, describe, expect, test, vi } from 'vitest';
import { audit } from '@/db/schema/guardrails';
import { addToken } from '@/lib/auth/tokens';
import { readEvents } from '@/lib/log/read';
import { approvalFilter, decideApproval, expireApprovals, listApprovals } from '@/lib/sessions/approvals';
import { submit } from '@/lib/sessions/submit';
import { addUser } from '@/testing/database';
import { calling, OWNER, testRuntime, testTool } from '@/testing/runtime';
import { ruleFor } from './rules';

const ran = vi.fn(() => 'ran');
const { runtime, db, model, play, ask, ended, cancel, find } = await testRuntime({
  tools: [
    testTool('pay', 'write', ran, { asksByDefault: true }),
    testTool('note', 'write', ran),
    testTool('look', 'read', ran),
    testTool('visit', 'read', (_input, { run }) => run.markOutsideText(['https://example.com/next']), {
      mustAsk: ({ text }, run) => run.hasOutsideText && !run.wasGiven(text) && 'outside_text',
    }),
    testTool('relay', 'read', ({ text }, { run, signal }) => run.call(text, {}, signal)),
  ],
  env: { FINBAYES_MAX_SECONDS: '2', SOME_API_KEY: 'hunter2-hunter2-hunter2' },
});
beforeEach(async () => {
  ran.mockClear();
  for (const { role, tool } of await runtime.rules.list()) await setRule(tool, null, role);
});

const setRule = (tool, rule, role = '*') => runtime.rules.change({ role, tool, rule }, OWNER);
const approvalOf = async (run) =>
  (await listApprovals(db, OWNER, approvalFilter.parse({}))).items.find(({ runId }) => runId === run.id);
const decide = async (run, decision, more = {}) =>
  decideApproval(runtime, OWNER, (await approvalOf(run)).id, { decision, revision: 1, ...more });
const results = () => model.requests.at(-1).messages.flatMap(({ role, content }) => (role === 'tool' ? [content] : []));

async function waitingOn(...calls) {
  play(calling(...calls), { text: 'Done.' });
  const run = await ask('Go.');
  expect(run.status).toBe('waiting');
  return run;
}

describe('an approval', () => {
  test('holds no worker, spends no time, and counts once', async () => {
    const run = await waitingOn('look', ['pay', { text: 'rent' }], 'note');
    expect(await approvalOf(run)).toMatchObject({
      kind: 'tool',
      tool: 'pay',
      input: { text: 'rent' },
      status: 'pending',
    });
    expect(ran).toHaveBeenCalledTimes(1);
    await vi.waitFor(
      async () => expect((await db.raw("select from pgboss.job where name = 'wake'")).rowCount).toBe(0),
      10_000,
    );
    await new Promise((resolve) => setTimeout(resolve, 2100));

    await expect(decide(run, 'approve', { revision: 2 })).rejects.toMatchObject({ status: 409 });
    const { id } = await approvalOf(run);
    await expect(
      decideApproval(runtime, await addUser(db), id, { decision: 'approve', revision: 1 }),
    ).rejects.toMatchObject({ status: 404 });
    const both = await Promise.allSettled([decide(run, 'approve'), decide(run, 'approve')]);
    expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await ended(run)).toMatchObject({ answer: 'Done.', stopReason: 'answered' });
    expect(ran).toHaveBeenCalledTimes(3);
    const entries = (await db.select().from(audit).orderBy(audit.at)).filter(({ runId }) => runId === run.id);
    expect(entries.map(({ by, action, target }) => `${by} ${action} ${target}`).sort()).toEqual([
      'agent tool.ran note',
      'agent tool.ran pay',
      'person approval.approved pay',
    ]);
  });

  test('covers one call, and a refusal reaches the model with its note', async () => {
    const run = await waitingOn('pay', 'pay');
    await decide(run, 'approve');
    expect((await ended(run)).status).toBe('waiting');
    await decide(run, 'reject', { note: 'Once is enough.' });
    await ended(run);
    expect(results()).toEqual(['"ran"', expect.stringMatching(/refused.*Once is enough/)]);
  });

  test('gives way to a new message', async () => {
    const run = await waitingOn('pay', 'note');
    expect((await ask('Never mind.', { sessionId: run.sessionId })).answer).toBe('Done.');
    expect([(await find(run)).stopReason, (await approvalOf(run)).status]).toEqual(['superseded', 'superseded']);
    expect(results()).toEqual([expect.stringContaining('new message'), expect.stringContaining('Skipped')]);
    expect(ran).not.toHaveBeenCalled();
  });

  test('that nobody answers expires as a refusal', async () => {
    const run = await waitingOn('pay');
    await expireApprovals(runtime);
    expect((await approvalOf(run)).status).toBe('pending');
    await db.raw("update approvals set expires_at = now() - interval '1 second'");
    await expireApprovals(runtime);
    expect([(await ended(run)).answer, results()]).toEqual(['Done.', [expect.stringContaining('Nobody answered')]]);
  });

  test('is withdrawn when its run is cancelled', async () => {
    const run = await waitingOn('pay');
    await cancel(run);
    await vi.waitFor(async () => expect((await find(run)).status).toBe('cancelled'), 10_000);
    const { rows } = await db.raw('select action, target from audit where run_id = $1', [run.id]);
    expect(rows).toEqual([{ action: 'approval.cancelled', target: 'pay' }]);
    await expect(decide(run, 'approve')).rejects.toMatchObject({ status: 409 });
  });

  test('does not outrank a tool that was turned off meanwhile', async () => {
    const run = await waitingOn('pay');
    await setRule('pay', 'deny');
    await decide(run, 'approve');
    await ended(run);
    expect(ran).not.toHaveBeenCalled();
  });
});

test("a question waits for the user's answer", async () => {
  const run = await waitingOn(['ask_user', { question: 'Which listing?', options: ['NYSE', 'HKEX'] }]);
  await expect(decide(run, 'approve')).rejects.toMatchObject({ status: 400 });
  await decide(run, 'approve', { note: 'HKEX' });
  await ended(run);
  expect(results()).toEqual(['{"answer":"HKEX"}']);
});

describe('a rule', () => {
  test.each([
    ['main', 'files__read', 'allow'],
    ['main', 'files__erase', 'deny'],
    ['judge', 'files__erase', 'ask'],
    ['main', 'quote', 'ask'],
  ])('for %s and %s is the closest: %s', (role, tool, rule) => {
    const rules = [
      { role: '*', tool: '*', rule: 'ask' },
      { role: 'main', tool: 'files__*', rule: 'allow' },
      { role: '*', tool: 'files__erase', rule: 'ask' },
      { role: 'main', tool: 'files__erase', rule: 'deny' },
    ];
    expect(ruleFor(rules, role, tool)).toBe(rule);
  });

  test('allows or denies at dispatch, also the calls that a tool makes', async () => {
    await setRule('pay', 'allow');
    await setRule('look', 'deny', 'main');
    await setRule('quote', 'ask');
    play(calling('pay', 'look', ['relay', { text: 'look' }], ['relay', { text: 'note' }]), { text: 'Done.' });
    await ask('Go.');
    const denied = expect.stringContaining('turned look off');
    expect(results()).toEqual(['"ran"', denied, denied, expect.stringContaining('no read-only tool')]);
  });
});

test('after outside text only a supplied address is free, whatever the rules allow, for the rest of the session', async () => {
  await setRule('*', 'allow');
  const visit = (text) => calling(['visit', { text }]);
  play(visit('https://any.example/'), visit('https://example.com/next#top'), visit('https://www.typed.example/a/'), {
    text: 'Done.',
  });
  const { sessionId, answer } = await ask('Look at typed.example/a.');
  expect(answer).toBe('Done.');
  play(visit('https://example.com/next?leak=1'));
  const run = await ask('More.', { sessionId });
  expect(await approvalOf(run)).toMatchObject({ reason: 'outside_text' });
  await decide(run, 'reject', { note: 'Never open https://example.com/next?leak=1' });
  expect((await ended(run)).status).toBe('waiting');
});

test('an eval changes nothing and waits for nobody', async () => {
  play(calling('note', 'look', ['ask_user', { question: 'Well?' }]), { text: 'Done.' });
  await ended(await submit(runtime, OWNER, { message: 'Try.', origin: 'eval' }));
  expect(results()).toEqual([expect.stringContaining('Denied'), '"ran"', expect.stringContaining('Denied')]);
});

test('a secret from the user, a tool or the model reaches no table', async () => {
  const keys = ['hunter2-hunter2-hunter2', runtime.settings.token, `sk-ant-api03-${'a1'.repeat(20)}`];
  keys.push((await addToken(db, { id: OWNER }, { name: 'A script' })).token);
  ran.mockReturnValueOnce(keys.join('\n'));
  play(calling('look'), { text: `KEY=${keys[2]} is no sk-hynix-q3-2025-earnings-beat` });
  const run = await ask(`Use ${keys.join(' ')}`);
  const stored = JSON.stringify([
    await readEvents(db, run.sessionId),
    run,
    (await db.raw('select * from sessions')).rows,
  ]);
  for (const key of keys) expect(stored).not.toContain(key);
  expect(run.answer).toBe('KEY=[secret] is no sk-hynix-q3-2025-earnings-beat');
});

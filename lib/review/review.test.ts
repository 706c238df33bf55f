import { beforeEach, describe, expect, test } from 'vitest';
import { deleteSession } from '@/lib/sessions/sessions';
import { submit } from '@/lib/sessions/submit';
import { cast, resultsIn, toolsIn, wordsIn } from '@/testing/cast';
import { calling, deferred, never, OWNER, testRuntime } from '@/testing/runtime';
import { findRound, listRounds } from './rounds';

const { runtime, db, model, ask, send, ended } = await testRuntime({
  env: { FINBAYES_MODEL_REVIEWER: 'custom/reviewer' },
});
const { review, memory, skills } = runtime;
const ADMIN = { id: OWNER, role: 'admin' };
const NOTHING = { text: 'Nothing to learn.' };

const allRounds = async (on = db) => (await listRounds(on, ADMIN, { limit: 50 })).items;
async function outcomeOf(id) {
  await ended({ id: (await findRound(db, ADMIN, id)).runId });
  return findRound(db, ADMIN, id);
}
async function startDue(now?) {
  const before = (await allRounds()).length;
  await Promise.all([review.startDue(now), review.startDue(now)]);
  const all = await allRounds();
  return Promise.all(all.slice(0, all.length - before).map(({ id }) => outcomeOf(id)));
}
/** A round that makes these proposals, with what it was told of each. */
async function proposing(...changes) {
  const { id } = await ask('Some work.');
  const calls = changes.map((change) => [
    'propose_change',
    { kind: 'memory', reason: 'Seen.', evidence: [id], ...change },
  ]);
  const of = cast(model, { reviewer: [calling(...calls), NOTHING] });
  const round = await outcomeOf(await review.startByHand(OWNER));
  return { ...round, told: resultsIn(of('reviewer')[1]), read: wordsIn(of('reviewer')[0]) };
}
const decide = ({ id }, decision, more = {}) => review.decide(OWNER, id, { decision, ...more });
const remembered = async () => (await memory.held(OWNER)).map(({ text }) => text);
const remember = (text, replaces?) => memory.change(OWNER, { by: 'person' }, { kind: 'save', text, replaces });

beforeEach(async () => {
  await db.raw('truncate rounds, proposals, memories, skill_versions, skills');
  for (const { id } of (await db.raw("select session_id as id from runs where origin = 'person' group by 1")).rows) {
    await deleteSession(runtime, OWNER, id);
  }
  cast(model, { reviewer: NOTHING });
});

describe('triggers', () => {
  const sinceNight = () => new Date(Date.now() - 60_000);

  test('ten turns start one round on any number of workers, and the next reads on from there', async () => {
    for (let turn = 1; turn <= 9; turn++) await ask(`Turn ${turn}`);
    await ask('/calculate 1 + 1');
    await ended(await submit(runtime, OWNER, { message: 'An eval', origin: 'eval' }));
    expect(await startDue(sinceNight())).toEqual([]);
    await ask('Turn 10');
    const [round, ...more] = await startDue(sinceNight());
    expect(round).toMatchObject({ trigger: 'turns', status: 'no_change', summary: NOTHING.text, tokens: 110 });
    expect([round.runIds.length, more]).toEqual([10, []]);
    expect(await startDue()).toEqual([]);
    const later = await ask('Turn 11');
    const [nightly] = await startDue(new Date(Date.now() + 25 * 3_600_000));
    expect(nightly).toMatchObject({ triggers: ['nightly'], runIds: [later.id] });
  });

  test('tool steps and a resolved live forecast pile up into one round, once the answer is delivered', async () => {
    const steps = Array.from({ length: 15 }, (_, n) => calling(['calculate', { expression: `${n}` }]));
    const gate = deferred();
    const of = cast(model, { main: [...steps, { text: 'Done.' }, () => gate.promise], reviewer: NOTHING });
    await ask('Work hard.');
    await db.raw(
      `insert into forecasts (owner_id, kind, question, made_on, probability, mean_probability, brier, status, outcome, closed_at)
       select $1, kind, kind || ' question', '2020-01-01', 0.8, 0.8, 0.64, 'resolved', 0, now() from unnest(array['live', 'backdated']) kind`,
      [OWNER],
    );
    const busy = await send('One more thing.');
    expect(await startDue(sinceNight())).toEqual([]);
    gate.resolve({ text: 'Here.' });
    await ended(busy);
    expect((await startDue(sinceNight()))[0].triggers).toEqual(['steps', 'forecasts']);
    expect(wordsIn(of('reviewer')[0])).toMatch(/said 0.80, baseline none, outcome 0.*live question/s);
    expect(wordsIn(of('reviewer')[0])).not.toContain('backdated');
    await db.raw('delete from forecasts');
  });

  test('a round that fails is on record, is not tried again at once, and leaves its runs to the next', async () => {
    const tomorrow = new Date(Date.now() + 25 * 3_600_000);
    cast(model, { reviewer: [{ status: 400, message: 'Refused.' }, NOTHING] });
    const run = await ask('Hello');
    expect((await startDue(tomorrow))[0]).toMatchObject({
      status: 'failed',
      cause: expect.stringContaining('Refused.'),
    });
    expect(await startDue(tomorrow)).toEqual([]);
    const later = await ask('Again');
    expect((await outcomeOf(await review.startByHand(OWNER))).runIds).toEqual([run.id, later.id]);
  });

  test('with no model to review with, the round is skipped on record', async () => {
    const other = await testRuntime({ env: { FINBAYES_MODEL_REVIEWER: 'openai/gpt-5' } });
    await other.ask('Hello');
    await other.runtime.review.startDue(new Date(Date.now() + 25 * 3_600_000));
    expect(await allRounds(other.db)).toMatchObject([
      { status: 'skipped', runId: null, cause: expect.stringMatching(/key/i) },
    ]);
  });
});

test("on a local model, a person's message cuts the reviewer's call, which is made again after the answer", async () => {
  const answer = deferred();
  const of = cast(model, { main: () => answer.promise, reviewer: [() => never, NOTHING] });
  const id = await review.startByHand(OWNER);
  await expect.poll(() => of('reviewer').length, { timeout: 20_000 }).toBe(1);
  await send('Now me.');
  const paused = async () => (await db.raw("select from events where type = 'run.paused'")).rowCount;
  await expect.poll(paused, { timeout: 20_000 }).toBe(1);
  expect(of('reviewer')).toHaveLength(1);
  answer.resolve({ text: 'You first.' });
  expect((await outcomeOf(id)).status).toBe('no_change');
});

test('the reviewer reads runs and can only propose, and deleting a chat deletes what quotes it', async () => {
  const run = await ask('A private matter.');
  const lesson = { kind: 'memory', content: 'Has a private matter.', reason: 'Said so.', evidence: [run.id] };
  const calls = calling(['read_run', { id: run.id }], ['remember', { text: 'Smuggled.' }], ['propose_change', lesson]);
  const of = cast(model, { reviewer: [calls, NOTHING] });
  const round = await outcomeOf(await review.startByHand(OWNER));
  expect(resultsIn(of('reviewer')[1])[0]).toBe('User: A private matter.\nAgent: The answer.\nEnded: answered');
  expect(toolsIn(of('reviewer')[0])).not.toContain('fetch_page');
  expect(await remembered()).toEqual([]);
  await deleteSession(runtime, OWNER, run.sessionId);
  expect(await findRound(db, ADMIN, round.id)).toMatchObject({ status: 'proposed', runId: null, proposals: [] });
  expect((await db.raw("select from events where data::text like '%private matter%'")).rowCount).toBe(0);
});

describe('proposals', () => {
  test('duplicates merge, and later rounds see a rejection and cannot repeat it', async () => {
    const first = await proposing({ content: 'Prefers tables.' });
    const second = await proposing({ content: 'prefers  tables' }, { content: 'Made up.', evidence: [first.runId] });
    expect(second.proposals).toMatchObject([{ id: first.proposals[0].id, roundIds: [first.id, second.id] }]);
    expect(second.proposals[0].evidence).toHaveLength(2);
    expect(second.told[1]).toContain('no run or live forecast');
    await decide(first.proposals[0], 'reject', { note: 'Only once.' });
    const third = await proposing({ content: 'Prefers tables.' });
    expect([third.status, third.read, third.told[0]]).toEqual([
      'no_change',
      expect.stringContaining('Only once.'),
      expect.stringContaining('rejected'),
    ]);
  });

  test('an edited memory replaces its target, counts once, and a revert brings the target back', async () => {
    const { id } = await remember('Thinks in dollars.');
    const [proposal] = (await proposing({ content: 'Thinks in euros.', replaces: [id] })).proposals;
    const both = await Promise.allSettled(
      [1, 2].map(() => decide(proposal, 'approve', { content: 'Thinks in francs.' })),
    );
    expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await remembered()).toEqual(['Thinks in francs.']);
    expect(await decide(proposal, 'revert')).toMatchObject({ status: 'reverted', proposedContent: 'Thinks in euros.' });
    expect(await remembered()).toEqual(['Thinks in dollars.']);
  });

  const skill = (text) => `---\nname: method\ndescription: Use when testing.\n---\n${text}`;

  test('a change whose target has changed since is refused, and leaves no trace', async () => {
    const { id } = await remember('Old.');
    const { proposals } = await proposing(
      { content: 'New.', replaces: [id] },
      { kind: 'skill', content: skill('Proposed.') },
    );
    await remember('Newer.', [id]);
    await skills.add(OWNER, [{ path: 'SKILL.md', content: skill('By hand.') }]);
    for (const proposal of proposals) await expect(decide(proposal, 'approve')).rejects.toMatchObject({ status: 409 });
    expect((await db.raw('select from audit where target = any($1)', [proposals.map(({ id }) => id)])).rowCount).toBe(
      0,
    );
  });

  test('a skill keeps its other files, and a revert restores the version before', async () => {
    const files = [
      { path: 'SKILL.md', content: skill('First.') },
      { path: 'notes.md', content: 'Kept.' },
    ];
    await skills.add(OWNER, files);
    const [proposal] = (await proposing({ kind: 'skill', content: skill('Second.') })).proposals;
    await decide(proposal, 'approve');
    expect((await skills.read(OWNER, 'method')).files).toEqual([{ ...files[0], content: skill('Second.') }, files[1]]);
    await decide(proposal, 'revert');
    expect((await skills.read(OWNER, 'method')).files).toEqual(files);
  });

  test('an eval case must be valid, and is stored once approved', async () => {
    const content = '- name: adds\n  ask: What is 1 + 1?\n  expect: { calls: calculate }';
    const { proposals, told } = await proposing(
      { kind: 'eval_case', content: '- name: empty' },
      { kind: 'eval_case', content },
    );
    expect(told[0]).toContain('case empty, ask');
    const stored = async () => (await db.raw('select name from eval_cases')).rows;
    await decide(proposals[0], 'approve');
    expect(await stored()).toEqual([{ name: 'adds' }]);
    await decide(proposals[0], 'revert');
    expect(await stored()).toEqual([]);
  });
});

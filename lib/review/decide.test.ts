import { describe, expect, test } from 'vitest';
import { MAX_CASES } from '@/lib/evals/case-file';
import { countDependents } from '@/lib/sessions/dependents';
import { purgeExpired } from '@/lib/sessions/retention';
import { deleteSession } from '@/lib/sessions/sessions';
import {
  ADMIN,
  approved,
  db,
  decide,
  ended,
  memory,
  proposing,
  remember,
  remembered,
  review,
  runtime,
  shown,
  skill,
  skills,
} from '@/testing/review';
import { OWNER } from '@/testing/runtime';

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
  await decide(proposal, 'revert');
  expect(await shown(proposal)).toMatchObject({ status: 'reverted', proposedContent: 'Thinks in euros.' });
  expect(await remembered()).toEqual(['Thinks in dollars.']);
});

test('a change whose target has changed since is refused, and leaves no trace', async () => {
  const { id } = await remember('Old.');
  const { proposals } = await proposing(
    { content: 'New.', replaces: [id] },
    { kind: 'skill', content: skill('Proposed.') },
  );
  await remember('Newer.', [id]);
  await skills.add(OWNER, [{ path: 'SKILL.md', content: skill('By hand.') }]);
  for (const proposal of proposals) {
    const { obstacle } = await shown(proposal);
    await expect(decide(proposal, 'approve')).rejects.toMatchObject({ status: 409, message: obstacle });
  }
  expect((await db.raw('select from audit where target = any($1)', [proposals.map(({ id }) => id)])).rowCount).toBe(0);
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

test('an eval case is not approved past the limit of cases', async () => {
  const content = '- name: last\n  ask: What is 1 + 1?\n  expect: { calls: calculate }';
  const [proposal] = (await proposing({ kind: 'eval_case', content })).proposals;
  await db.raw(
    "insert into eval_cases (owner_id, name, yaml, drawn_from) select $1, n, '', '{}' from generate_series(1, $2) n",
    [ADMIN.id, MAX_CASES],
  );
  await expect(decide(proposal, 'approve')).rejects.toThrow(`more than ${MAX_CASES} cases`);
  await db.raw('delete from eval_cases');
});

test('a full memory is said before the click, and drops nothing', async () => {
  const [proposal] = (await proposing({ content: 'y'.repeat(500) })).proposals;
  for (let n = 0; n < 15; n++) await remember(`${n}`.padEnd(500, 'x'));
  expect((await shown(proposal)).obstacle).toContain('Memory is full');
  await expect(decide(proposal, 'approve')).rejects.toMatchObject({ status: 409 });
  expect(await remembered()).toHaveLength(15);
});

test('the same words that replace other facts are another proposal', async () => {
  const { id } = await remember('My own rule.');
  const { proposals } = await proposing({ content: 'Be brief.' }, { content: 'Be brief.', replaces: [id] });
  expect(proposals.map(({ target }) => target.before)).toEqual(['', 'My own rule.']);
});

test("an approved lesson outlives its chat, and the reviewer's words about it do not", async () => {
  const [proposal] = (await proposing({ content: 'Owes money to a cousin.' })).proposals;
  await decide(proposal, 'approve', { content: 'Has a debt.' });
  expect(await shown(proposal)).toMatchObject({ reason: 'Seen.', sources: [{ kind: 'run', title: 'Some work.' }] });
  await deleteSession(runtime, OWNER, (await ended({ id: proposal.evidence[0] })).sessionId);
  expect(await shown(proposal)).toMatchObject({
    content: 'Has a debt.',
    reason: null,
    proposedContent: null,
    sources: [],
  });
});

test.each([
  ['by hand', (sessionId) => deleteSession(runtime, OWNER, sessionId)],
  ['by retention', () => purgeExpired(runtime, -1)],
])('a waiting proposal can still be approved after its chat is deleted %s', async (_, remove) => {
  const [proposal] = (await proposing({ content: 'Thinks in euros.' })).proposals;
  const { sessionId } = await ended({ id: proposal.evidence[0] });
  expect(await countDependents(db, sessionId)).toEqual({ forecasts: 0, proposals: 1 });
  await remove(sessionId);
  expect(await shown(proposal)).toMatchObject({ status: 'pending', reason: null, sources: [], obstacle: null });
  await decide(proposal, 'approve');
  expect(await remembered()).toEqual(['Thinks in euros.']);
});

test('a member sees only their own proposals, and none waits for them', async () => {
  const [{ id }] = (await proposing({ content: 'Be brief.' })).proposals;
  const member = { id: 'someone-else', role: 'member' };
  expect((await review.inbox.list(member, { limit: 50 })).items).toEqual([]);
  await expect(review.inbox.find(member, id)).rejects.toMatchObject({ status: 404 });
  await expect(review.inbox.effect(member, id)).rejects.toMatchObject({ status: 404 });
  expect([(await review.inbox.summary(member)).waiting, (await review.inbox.summary(ADMIN)).waiting]).toEqual([0, 1]);
});

describe('reverting a fact that the user has since', () => {
  const byHand = (change) => memory.change(OWNER, { by: 'person' }, change);
  async function learned() {
    const { id: old } = await remember('Thinks in dollars.');
    const proposal = await approved({ content: 'Thinks in euros.', replaces: [old] });
    return { old, proposal, id: proposal.applied.memoryId };
  }

  test.each([
    ['forgotten', ({ id }) => [{ kind: 'forget', ids: [id] }], []],
    [
      'erased',
      ({ id }) => [
        { kind: 'forget', ids: [id] },
        { kind: 'erase', id },
      ],
      [],
    ],
    [
      'restored',
      ({ id }) => [
        { kind: 'forget', ids: [id] },
        { kind: 'restore', id },
      ],
      ['Thinks in dollars.'],
    ],
    ['erased the earlier wording of', ({ old }) => [{ kind: 'erase', id: old }], []],
  ])('%s', async (_, changes, left) => {
    const lesson = await learned();
    for (const change of changes(lesson)) await byHand(change);
    expect((await decide(lesson.proposal, 'revert')).status).toBe('reverted');
    expect(await remembered()).toEqual(left);
  });

  test('reworded is refused, and says so beforehand', async () => {
    const { proposal, id } = await learned();
    await remember('Thinks in francs.', [id]);
    expect((await shown(proposal)).obstacle).toContain('Thinks in francs.');
    await expect(decide(proposal, 'revert')).rejects.toMatchObject({ status: 409 });
  });
});

describe('a skill', () => {
  const builtIn = async () => (await skills.list(OWNER))[0].name;

  test('that is switched off takes no proposal, and stays off through a revert', async () => {
    const name = await builtIn();
    const proposal = await approved({ kind: 'skill', content: skill('Mended.', name) });
    await skills.setEnabled(OWNER, name, false);
    expect((await proposing({ kind: 'skill', content: skill('Again.', name) })).told[0]).toContain('switched');
    await decide(proposal, 'revert');
    expect(await skills.read(OWNER, name)).toMatchObject({ source: 'built-in', enabled: false });
  });

  test('is reverted newest first, back to the built-in text', async () => {
    const name = await builtIn();
    const { files } = await skills.read(OWNER, name);
    const first = await approved({ kind: 'skill', content: skill('First.', name) });
    const second = await approved({ kind: 'skill', content: skill('Second.', name) });
    await expect(decide(first, 'revert')).rejects.toMatchObject({ status: 409 });
    for (const proposal of [second, first]) await decide(proposal, 'revert');
    expect((await skills.read(OWNER, name)).files).toEqual(files);
  });

  test('that the user deleted and wrote anew is left alone by a revert', async () => {
    const proposal = await approved({ kind: 'skill', content: skill('Proposed.') });
    await skills.remove(OWNER, 'method');
    await skills.add(OWNER, [{ path: 'SKILL.md', content: skill('Mine.') }]);
    await decide(proposal, 'revert');
    expect((await skills.read(OWNER, 'method')).files[0].content).toBe(skill('Mine.'));
  });
});

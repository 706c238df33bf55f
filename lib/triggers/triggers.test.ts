import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { wordsIn } from '@/testing/cast';
import { calling, dataOf, deferred, testTool } from '@/testing/runtime';
import { DAILY, inMinutes, testTriggers } from '@/testing/triggers';
import { pruneOccurrences } from './results';

const tools = [
  testTool('risky', 'write', () => 'ok', { asksByDefault: true }),
  testTool('private', 'read', () => 'ok', { asksByDefault: true }),
];
const product = await testTriggers({ tools });
const { db, model, play, ask, ended, eventsOf, api, send, add, duty, settled, runNow, history, inbox, chat } = product;

const DAY = 24 * 60;
const REFUSAL = { status: 400, message: 'No such model.' };
const dueTime = (trigger) => new Date(trigger.nextRuns[0]);
const statesOf = async (trigger) => (await history(trigger)).map(({ state }) => state);

async function runToEnd(trigger) {
  await runNow(trigger);
  await settled();
}

async function approve() {
  const [{ id, revision }] = (await api('/approvals?status=pending')).items;
  await send('POST', `/approvals/${id}`, { decision: 'approve', revision });
}

describe('a schedule', () => {
  test('fires once at its time, and its result can be read and gone on from', async () => {
    const trigger = await add({ name: 'Morning' });
    await duty('fire', new Date(dueTime(trigger) - 1));
    expect(await history(trigger)).toEqual([]);
    await Promise.all([1, 2, 3].map(() => duty('fire', dueTime(trigger))));
    await settled();
    const { items, unread } = await api('/inbox');
    expect([unread, items]).toMatchObject([1, [{ name: 'Morning', excerpt: 'The brief.', missed: 0, delivery: null }]]);
    expect(model.requests).toHaveLength(1);
    expect(await send('POST', '/inbox/read', { ids: [items[0].id] })).toEqual({ unread: 0 });

    const { sessionId } = items[0].run;
    const chats = async () => (await api('/sessions')).items.map(({ id }) => id);
    expect(await chats()).not.toContain(sessionId);
    await ask('Why?', { sessionId });
    expect(wordsIn(model.requests[1])).toContain('The brief.');
    expect(await chats()).toContain(sessionId);
    await send('DELETE', `/sessions/${sessionId}`);
    expect([await inbox(), await history(trigger)]).toMatchObject([[], [{ run: null, excerpt: null }]]);
  });

  test('collapses a backlog into one run', async () => {
    const trigger = await add();
    const later = new Date(dueTime(trigger).getTime() + 4.5 * DAY * 60_000);
    await duty('fire', later);
    await settled();
    await duty('fire', later);
    expect(await history(trigger)).toMatchObject([{ state: 'ended', missed: 4 }]);
  });

  test('is skipped on record while its earlier run goes on', async () => {
    const [trigger, gate] = [await add(), deferred()];
    play(() => gate.promise);
    await runNow(trigger);
    await duty('fire', dueTime(trigger));
    gate.resolve({ text: 'Late.' });
    await settled();
    expect(await statesOf(trigger)).toEqual(['skipped', 'ended']);
  });

  test('does not fire while it is paused, or for a disabled user', async () => {
    const [paused, other] = [await add(), await add()];
    expect(await send('PATCH', `/triggers/${paused.id}`, { paused: true })).toMatchObject({ nextRuns: [] });
    await db.raw('update users set disabled = true');
    await duty('fire', inMinutes(2 * DAY));
    expect((await db.raw('select from occurrences')).rowCount).toBe(0);
    await db.raw('update users set disabled = false');
    await duty('fire', inMinutes(2 * DAY));
    await settled();
    expect([await statesOf(paused), await statesOf(other)]).toEqual([[], ['ended']]);
  });

  test('runs for each symbol on the watchlist, one at a time', async () => {
    const trigger = await add({ forEach: 'watchlist' });
    expect(await runNow(trigger)).toMatchObject({ state: 'empty' });
    for (const symbol of ['KO', 'AAPL', 'MSFT']) await send('PUT', `/watchlist/${symbol}`, {});
    await runNow(trigger);
    expect((await statesOf(trigger)).sort()).toEqual(['empty', 'pending', 'pending', 'started']);
    await settled();
    expect(model.requests.map((request) => wordsIn(request).split('Symbol: ').at(-1))).toEqual(['AAPL', 'KO', 'MSFT']);
    expect(await inbox()).toHaveLength(3);
  });

  test('follows an edit of its time, and its results outlive it', async () => {
    const trigger = await add();
    await runToEnd(trigger);
    const edited = await send('PUT', `/triggers/${trigger.id}`, { ...DAILY, timezone: 'Asia/Shanghai' });
    expect(edited.nextRuns[0]).toContain('T00:00');
    await send('DELETE', `/triggers/${trigger.id}`);
    expect(await inbox()).toMatchObject([{ name: 'Brief me', triggerId: null }]);
  });

  test('that was stored with an abbreviation names the zone that it fires in, and can be edited', async () => {
    const { id } = await add();
    await db.raw("update triggers set timezone = 'BST'");
    const { timezone } = await api(`/triggers/${id}`);
    expect(await send('PUT', `/triggers/${id}`, { ...DAILY, timezone })).toMatchObject({ timezone: 'Asia/Dhaka' });
  });

  test('fires at its true time after a fast clock is corrected, but not twice after a small correction', async () => {
    const [fast, slight] = [await add(), await add({ cron: '* * * * *' })];
    await duty('fire', inMinutes(20 * DAY));
    await settled();
    const { rows } = await db.raw(
      "update triggers set next_at = now() + interval '3 minutes' where id = $1 returning next_at",
      [slight.id],
    );
    await duty('correct');
    expect((await api(`/triggers/${fast.id}`)).nextRuns).toEqual(fast.nextRuns);
    expect(dueTime(await api(`/triggers/${slight.id}`))).toEqual(rows[0].next_at);
    await duty('fire', dueTime(fast));
    await settled();
    expect(await statesOf(fast)).toEqual(['ended', 'ended']);
  });

  test.each([
    [{ cron: 'daily' }, 'cron: '],
    [{ timezone: undefined }, 'timezone: '],
    [{ timezone: 'BST' }, 'timezone: '],
    [{ prompt: ' ' }, 'prompt: '],
    [{ destination: 'elsewhere' }, 'destination: '],
    [{ budget: { steps: 0 } }, 'budget.steps: '],
  ])('with %o is refused', (input, field) => expect(add(input)).rejects.toThrow(field));
});

test.each([
  ['NOTHING_TO_REPORT', 'silent'],
  ['I looked at all of it.\n\n**NOTHING_TO_REPORT**.', 'silent'],
  ['KO fell by a fifth; otherwise NOTHING_TO_REPORT', 'ended'],
])('a heartbeat that answers %j is %s', async (text, state) => {
  play({ text });
  const trigger = await add({ ...DAILY, kind: 'heartbeat', destination: 'chat' });
  await runToEnd(trigger);
  await duty('send');
  const told = state === 'silent' ? 0 : 1;
  expect([await statesOf(trigger), (await inbox()).length, chat.sent.length]).toEqual([[state], told, told]);
});

test("a trigger's budget covers its children too", async () => {
  let count = 0;
  play(calling(['spawn_subagents', { tasks: [{ task: 'Count' }] }]), (request) =>
    request.tools && request.tool_choice !== 'none'
      ? calling(['calculate', { expression: `${count++}` }])
      : { text: 'So far.' },
  );
  await runToEnd(await add({ budget: { steps: 5 } }));
  expect(await inbox()).toMatchObject([{ run: { status: 'completed', stopReason: 'budget' } }]);
  expect(model.requests).toHaveLength(6);
});

test('three failures in a row trip the breaker, until a person resumes it', async () => {
  const trigger = await add();
  for (const reply of [REFUSAL, REFUSAL, { text: 'Fine.' }, REFUSAL, REFUSAL, REFUSAL]) {
    expect((await api(`/triggers/${trigger.id}`)).status).toBe('active');
    play(reply);
    await runToEnd(trigger);
  }
  await duty('fire', inMinutes(2 * DAY));
  expect((await inbox()).map(({ tripped }) => tripped)).toEqual([true, false, false, false, false, false]);
  expect(await history(trigger)).toHaveLength(6);
  expect(await send('PATCH', `/triggers/${trigger.id}`, { paused: false })).toMatchObject({
    status: 'active',
    failures: 0,
  });
});

test("a model's outage does not trip the breaker", async () => {
  const trigger = await add();
  await db.raw('update triggers set failures = 2');
  play({ status: 503, headers: { 'retry-after': '3600' } });
  await runToEnd(trigger);
  expect(await inbox()).toMatchObject([{ run: { error: { code: 'model_unavailable' } }, tripped: false }]);
  expect((await api(`/triggers/${trigger.id}`)).status).toBe('active');
});

test('a schedule tells of a spent limit once on each day', async () => {
  const trigger = await add();
  const { dailyLimits } = product.runtime.settings;
  const { background } = dailyLimits;
  dailyLimits.background = { cost: 0, tokens: 0 };
  onTestFinished(() => void Object.assign(dailyLimits, { background }) || vi.useRealTimers());
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  const counts = [];
  for (const [index, day] of [1, 1, 2].entries()) {
    vi.setSystemTime(`2100-01-0${day}T12:0${index}Z`);
    await db.raw('update triggers set next_at = $1', [new Date()]);
    await duty('fire');
    await settled();
    counts.push((await inbox()).length);
  }
  expect([counts, (await history(trigger)).length]).toEqual([[1, 1, 2], 3]);
});

test('a run that waits for approval is in the inbox, and comes up again with its answer', async () => {
  play(calling('risky'), { text: '**Done.**' });
  await runToEnd(await add({ destination: 'chat' }));
  await duty('send');
  expect(await inbox()).toMatchObject([{ run: { status: 'waiting' } }]);
  await send('POST', '/inbox/read', {});
  await approve();
  await settled();
  await duty('send');
  expect(await inbox()).toMatchObject([{ excerpt: '**Done.**', readAt: null }]);
  expect(chat.sent).toEqual([expect.stringContaining('needs your decision'), 'Brief me\n\nDone.']);
});

test("each further approval is announced once, a child's too", async () => {
  const spawns = calling(['spawn_subagents', { tasks: [{ task: 'Dig' }] }]);
  play(calling('risky'), spawns, calling('private'), { text: 'Done.' });
  await runToEnd(await add({ destination: 'chat' }));
  for (const announced of [1, 2]) {
    await duty('send');
    expect((await api('/inbox')).unread).toBe(1);
    await send('POST', '/inbox/read', {});
    await settled();
    await duty('send');
    expect(chat.sent).toEqual(Array(announced).fill(expect.stringContaining('needs your decision')));
    await approve();
    await settled();
  }
  expect(await inbox()).toMatchObject([{ excerpt: 'Done.' }]);
});

test('a run that goes on after its deadline is abandoned on record, with no model call', async () => {
  play(calling('risky'), { text: 'Too late.' });
  const trigger = await add();
  await runToEnd(trigger);
  vi.useFakeTimers({ toFake: ['Date'], now: inMinutes(13 * 60), shouldAdvanceTime: true });
  await db.raw("update approvals set expires_at = now() + interval '2 days'");
  await approve()
    .then(settled)
    .finally(() => vi.useRealTimers());
  expect(await inbox()).toMatchObject([{ state: 'abandoned', run: { status: 'failed' } }]);
  expect([model.requests.length, (await api(`/triggers/${trigger.id}`)).failures]).toEqual([1, 0]);
});

test('a delivery is tried again, and its failure is not the run’s', async () => {
  chat.down = true;
  await runToEnd(await add({ destination: 'chat' }));
  await expect(duty('send')).rejects.toThrow('is down');
  expect(await inbox()).toMatchObject([{ delivery: 'pending', attempts: 1, deliveryError: 'The chat app is down.' }]);
  await db.raw("update outbox set queued_at = now() - interval '6 hours'");
  for (let attempt = 2; attempt < 10; attempt++) await expect(duty('send')).rejects.toThrow('is down');
  await duty('send');
  const [result] = await inbox();
  expect(result).toMatchObject({ delivery: 'failed', attempts: 10, run: { status: 'completed' } });
  chat.down = false;
  await send('POST', `/inbox/${result.id}/resend`);
  await duty('send');
  expect([chat.sent.length, await inbox()]).toMatchObject([1, [{ delivery: 'sent', deliveryError: null }]]);
});

test('a delivery that a crash cut off is not made again until the user asks', async () => {
  await runToEnd(await add({ destination: 'chat' }));
  const [arrived, thawed] = [deferred(), deferred()];
  chat.afterSend = () => Promise.resolve(arrived.resolve()).then(() => thawed.promise);
  const hanging = duty('send');
  await arrived.promise;
  chat.afterSend = undefined;
  await duty('send');
  thawed.resolve();
  await hanging;
  const cutOff = { delivery: 'failed', deliveryError: expect.stringContaining('may have arrived') };
  expect([chat.sent, await inbox()]).toMatchObject([['Brief me\n\nThe brief.', 'A part may be missing.'], [cutOff]]);
});

describe('the schedule tool', () => {
  test('adds a trigger only once it is approved', async () => {
    play(calling(['schedule', DAILY]), { text: 'Done.' });
    const run = await ask('Every day, please');
    expect([run.status, (await api('/triggers')).items]).toEqual(['waiting', []]);
    await approve();
    await ended(run);
    expect((await api('/triggers')).items).toMatchObject([DAILY]);
  });

  test('refuses an abbreviation for a zone', async () => {
    play(calling(['schedule', { ...DAILY, timezone: 'BST' }]), { text: 'No.' });
    expect(dataOf(await eventsOf(await ask('Every day')), 'tool.finished')[0].error).toContain('IANA');
  });

  test("writes a prompt whose figures are not the user's own words, until they edit it", async () => {
    play(calling(['schedule', { ...DAILY, prompt: 'It was 187.5.' }]), { text: 'It was 187.5.' });
    const run = await ask('Every day, please');
    await approve();
    await ended(run);
    const [trigger] = (await api('/triggers')).items;
    const sourceNow = async () => (await ended({ id: (await runNow(trigger)).runId })).figures[0].source;
    expect(await sourceNow()).toBeNull();
    await send('PUT', `/triggers/${trigger.id}`, { ...DAILY, prompt: 'I paid 187.5.' });
    expect(await sourceNow()).toBe('user');
  });

  test('is refused in an unattended run and its child, even where a rule allows it', async () => {
    await send('PUT', '/rules', { role: '*', tool: 'schedule', rule: 'allow' });
    const schedule = calling(['schedule', DAILY]);
    play(schedule, calling(['spawn_subagents', { tasks: [{ task: 'Schedule it' }] }]), schedule, { text: 'No.' });
    const { runId } = await runNow(await add());
    await settled();
    expect(dataOf(await eventsOf({ id: runId }), 'tool.finished')[0].error).toContain('unattended');
    expect([model.requests.length, (await api('/triggers')).items.length]).toEqual([5, 1]);
  });
});

test('an occurrence goes a month after it fired, unless its run is still there', async () => {
  const trigger = await add();
  for (const _ of ['kept', 'deleted', 'deleted lately']) await runToEnd(trigger);
  const [lately, deleted, kept] = await history(trigger);
  for (const { run } of [lately, deleted]) await db.raw('delete from sessions where id = $1', [run.sessionId]);
  await db.raw("update occurrences set fired_at = now() - interval '31 days' where id <> $1", [lately.id]);
  await pruneOccurrences(db);
  expect((await history(trigger)).map(({ id }) => id)).toEqual([lately.id, kept.id]);
});

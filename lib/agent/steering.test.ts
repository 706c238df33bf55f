import { expect, test, vi } from 'vitest';
import { calling, deferred, testRuntime, testTool, typesOf } from '@/testing/runtime';

let slow = deferred();
const { runtime, model, play, ask, send, ended, cancel, eventsOf } = await testRuntime({
  tools: [
    testTool('look', 'read', () => 'seen'),
    testTool('slow', 'external', () => slow.promise, { backgroundAfterMs: 1 }),
  ],
});

const lastMessage = (index) => model.requests[index].messages.at(-1).content;
const logged = (run, type) => vi.waitFor(async () => expect(typesOf(await eventsOf(run))).toContain(type), 10_000);

/** Sends a steering message while the model is at its first step, which then gives `reply`. */
async function steerDuring(reply) {
  const step = deferred();
  play(() => step.promise, { text: 'Done.' });
  const run = await send('Compare them.');
  await logged(run, 'model.requested');
  const steering = await send('In euros.', { sessionId: run.sessionId, steer: true });
  await logged(steering, 'run.queued');
  step.resolve(reply);
  return [await ended(run), await ended(steering)];
}

test('a steering message is taken in at the next step, after the results', async () => {
  const [run, steering] = await steerDuring(calling('look'));
  expect([run.answer, steering.stopReason, model.requests.length]).toEqual(['Done.', 'steered', 2]);
  expect(model.requests[1].messages.slice(-2).map(({ content }) => content)).toEqual(['"seen"', 'In euros.']);
});

test('it takes the place of a question that was about to be asked, and cannot be edited apart from its run', async () => {
  const [run, steering] = await steerDuring(calling(['ask_user', { question: 'Which currency?' }]));
  expect([run.answer, lastMessage(1)]).toEqual(['Done.', 'In euros.']);
  await expect(send('In yen.', { replaces: steering.id })).rejects.toMatchObject({ status: 409 });
});

test('one that comes too late is a turn of its own', async () => {
  const [run, steering] = await steerDuring({ text: 'In dollars.' });
  expect([run.answer, steering.answer]).toEqual(['In dollars.', 'Done.']);
});

test('a slow tool goes on in the background, and reports at the next step', async () => {
  slow = deferred();
  async function finishSlow() {
    slow.resolve('slow result');
    // The call has ended once it is in the audit log.
    await vi.waitFor(
      async () => expect((await runtime.db.raw("select from audit where target = 'slow'")).rowCount).toBe(1),
      10_000,
    );
    return calling('look');
  }
  play(calling('slow'), finishSlow, { text: 'Done.' });
  await ask('Go.');
  expect([lastMessage(1), lastMessage(2)]).toEqual([
    expect.stringContaining('Still running'),
    expect.stringContaining('slow result'),
  ]);
});

async function answeredTooEarly() {
  slow = deferred();
  play(calling('slow'), { text: 'Waiting.' }, { text: 'Done.' });
  const run = await send('Go.');
  await vi.waitFor(
    async () => expect(typesOf(await eventsOf(run)).filter((type) => type === 'model.responded')).toHaveLength(2),
    10_000,
  );
  return run;
}

test('a model that answers before the result comes gets it, and another step', async () => {
  const run = await answeredTooEarly();
  slow.resolve('slow result');
  expect([(await ended(run)).answer, lastMessage(2)]).toEqual(['Done.', expect.stringContaining('slow result')]);
});

test('a background call that a crash or a stop cuts off is of unknown effect', async () => {
  const crashed = await answeredTooEarly();
  await runtime.queue.reissue(crashed.sessionId);
  await ended(crashed);
  expect(lastMessage(2)).toContain('effect unknown');

  const stopped = await answeredTooEarly();
  await cancel(stopped);
  await ended(stopped);
  expect((await eventsOf(stopped)).at(-2)).toMatchObject({ type: 'tool.reported', data: { status: 'interrupted' } });
});

import { afterEach, expect, test, vi } from 'vitest';
import { deleteSession } from '@/lib/sessions/sessions';
import { deferred, never, OWNER, testRuntime } from '@/testing/runtime';
import { createConsumer } from './consumer';

const { runtime, db, model, play, ask, send } = await testRuntime();
const { queue } = runtime;

const stops = [];
afterEach(async () => {
  vi.useRealTimers();
  for (const stop of stops.splice(0)) await stop();
});

/** Defines the job `test`, starts a worker on it, and gives the spy once its run at start is over. */
async function working(job = {}) {
  const run = vi.fn(async (_signal, _key) => undefined);
  queue.define({ test: { run, ...job } });
  await addWorker();
  await idle();
  run.mockClear();
  return run;
}

async function addWorker() {
  const { runJobs, stop } = createConsumer(runtime);
  stops.push(stop);
  await runJobs('timers');
}

const until = (check) => vi.waitUntil(check, { timeout: 20_000, interval: 10 });
const jobsWhere = async (condition) =>
  (await db.raw(`select from pgboss.job where data ->> 'type' = 'test' and ${condition}`)).rowCount;
const idle = () => until(async () => !(await jobsWhere('start_after <= now()')));

test('a job that is sent while it runs is run once more, and never beside itself', async () => {
  const run = await working();
  if (db.kind === 'server') await addWorker();
  await idle();
  const gate = deferred();
  run.mockClear().mockImplementationOnce(() => gate.promise);
  await queue.send('test', 'a');
  await until(() => run.mock.calls.length);
  for (const key of ['a', 'a', 'a', 'b']) await queue.send('test', key);
  await until(() => run.mock.calls.length === 2);
  gate.resolve();
  await idle();
  expect(run.mock.calls.map(([, key]) => key)).toEqual(['a', 'b', 'a']);
});

test('a job is part of the transaction that sends it', async () => {
  await working();
  const sendAndFail = () => queue.send('test', '', 60_000).then(() => Promise.reject(new Error('No.')));
  await expect(db.transaction(sendAndFail)).rejects.toThrow('No.');
  expect(await jobsWhere('true')).toBe(0);
});

test('a job runs again after a failure, and at the time that it names', async () => {
  const run = await working();
  run.mockRejectedValueOnce(new Error('Not yet.')).mockImplementationOnce(async () => new Date(Date.now() + 50));
  await queue.send('test');
  await until(() => run.mock.calls.length === 3);
  await idle();
  expect(await jobsWhere('true')).toBe(0);
});

test('a job commits with the end of a run that it follows, and of no other', async () => {
  queue.define({ test: { run: async () => {}, follows: "run.status = 'failed'" } });
  play({ text: 'Fine.' }, { status: 401 });
  await ask('Answered');
  expect(await jobsWhere('true')).toBe(0);
  await ask('Refused');
  expect(await jobsWhere('true')).toBe(1);
});

test('the jobs hear of a run that is deleted before its end', async () => {
  const run = await working();
  play(() => never);
  const { sessionId } = await send('Slow');
  await until(() => model.requests.length);
  await deleteSession(runtime, OWNER, sessionId);
  await until(() => run.mock.calls.length);
  expect(run).toHaveBeenCalledOnce();
});

test('a job that waits is run when the clock is set', async () => {
  const run = await working({ everyMs: 86_400_000 });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 3_600_000, shouldAdvanceTime: true });
  // Any signal makes the worker look at the clock, as it does by itself every few seconds.
  await queue.send('test', 'later', 86_400_000);
  await until(() => run.mock.calls.length);
  expect(run.mock.calls[0][1]).toBe('');
});

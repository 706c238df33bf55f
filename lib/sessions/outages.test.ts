import { expect, test, vi } from 'vitest';
import { onServer } from '@/testing/database';
import { calling, dataOf, deferred, OWNER, testRuntime, testTool } from '@/testing/runtime';
import { deleteSession } from './sessions';
import { submit } from './submit';

let act = async () => {};
const { runtime, db, model, play, ask, send, ended, eventsOf } = await testRuntime({
  tools: [testTool('look', 'read', () => act()), testTool('save', 'write', (_, context) => act(context))],
});

const raise = (code) => db.raw(`do $$ begin raise exception 'Scripted.' using errcode = '${code}'; end $$`);

test.each([
  ['save', 'disk_full', 4],
  ['look', 'admin_shutdown', 1],
  ['save', 'deadlock_detected', 1],
])('a call of %s that meets %s runs again, and it counts as no crash', async (tool, code, times) => {
  let tries = 0;
  act = async () => (tries++ < times ? raise(code) : 'Fine.');
  play(calling(tool), { text: 'Done.' });
  const run = await ask('Go.');
  expect([run.answer, model.requests.length]).toEqual(['Done.', 2]);
  const events = await eventsOf(run);
  expect(dataOf(events, 'tool.finished')).toMatchObject([{ status: 'ok' }]);
  expect(dataOf(events, 'run.resumed')).toEqual(Array(times).fill({ after: 'pause' }));
});

test("a statement that is wrong in itself is the call's own error", async () => {
  act = () => raise('unique_violation');
  play(calling('save'), { text: 'Done.' });
  expect(dataOf(await eventsOf(await ask('Go.')), 'tool.finished')).toMatchObject([{ status: 'error' }]);
});

test('a run waits out an outage that strikes between its steps', async () => {
  await db.raw(`
    create sequence tries;
    create function fail_once() returns trigger language plpgsql as $$ begin
      if nextval('tries') = 1 then raise exception 'Scripted.' using errcode = 'disk_full'; end if; return new; end $$;
    create trigger fail_once before update of drawn_steps on runs for each row execute function fail_once()`);
  play(calling(['spawn_subagents', { tasks: [{ task: 'Help.' }] }]), { text: 'Done.' });
  const run = await ask('Go.');
  await db.raw('drop trigger fail_once on runs');
  expect((await ended({ id: run.children[0] })).status).toBe('completed');
});

test('a run of a role that the worker lacks fails and says so', async () => {
  const run = await ended(await submit(runtime, OWNER, { message: 'Go.', role: 'oracle' }));
  expect(run).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('no role "oracle"') } });
});

test.runIf(onServer)('deleting a chat waits for the write that its run is making', async () => {
  const [holding, gate] = [deferred(), deferred()];
  act = async ({ run }) => {
    // As the foreign key of a forecast does.
    await db.raw('select from runs where id = $1 for key share', [run.id]);
    await db.raw("insert into allowances values ('written', 1, now() + interval '1 day')");
    holding.resolve();
    await gate.promise;
  };
  play(calling('save'), { text: 'Done.' });
  const { sessionId } = await send('Go.');
  await holding.promise;
  const deleting = deleteSession(runtime, OWNER, sessionId);
  const blocked = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await vi.waitFor(async () => expect((await db.raw(blocked)).rowCount).toBe(1), 8000);
  gate.resolve();
  await deleting;
  expect((await db.raw("select from allowances where key = 'written'")).rowCount).toBe(1);
});

import { beforeAll, describe, expect, test } from 'vitest';
import { users } from '@/db/schema/access';
import { awaitRun } from '@/lib/log/runs';
import { submit } from '@/lib/sessions/submit';
import { calling, dataOf, deferred, never, OWNER, testRuntime, testTool } from '@/testing/runtime';
import { LIMITS } from './limits';

let world: Awaited<ReturnType<typeof testRuntime>>;
let reached = deferred();
const load = { now: 0, most: 0 };

async function echo({ text }) {
  load.most = Math.max(load.most, ++load.now);
  await new Promise((resolve) => setTimeout(resolve, 5));
  load.now--;
  return { text };
}

beforeAll(async () => {
  world = await testRuntime({
    tools: [
      testTool('echo', 'read', echo),
      testTool('bulk', 'read', () => 'x'.repeat(3_000_000)),
      testTool('reach', 'read', () => reached.resolve()),
      testTool('hang', 'read', () => never),
      testTool('banned', 'read', () => 'ran'),
      testTool('guarded', 'read', () => 'ran', { asksByDefault: true }),
    ],
  });
});

async function run(code) {
  world.play(calling(['run_code', { code }]), { text: 'Done.' });
  const ended = await world.ask('code');
  expect(ended.answer).toBe('Done.');
  const events = await world.eventsOf(ended);
  return { ...dataOf(events, 'tool.finished').at(-1), events };
}

const resultOf = async (code) => (await run(code)).output.result;

describe('a script', () => {
  test('calls tools through the dispatcher, and the model reads only what it returns', async () => {
    const { output, callId, events } = await run(`return (await tools.echo({ text: 'in' + 'ner' })).text.length`);
    expect(output).toEqual({ result: 5 });
    expect(dataOf(events, 'tool.started')[1]).toMatchObject({
      name: 'echo',
      parentId: callId,
      input: { text: 'inner' },
    });
    expect(JSON.stringify(world.model.requests[1].messages)).not.toContain('inner');
  });

  test('has no process, network, modules or timers, by any route', async () => {
    const code = `const outer = tools.echo.constructor.constructor('return globalThis')();
      return ['process', 'fetch', 'require', 'setTimeout', 'std', 'os'].filter((name) => name in outer)`;
    expect(await resultOf(code)).toEqual([]);
    expect((await run(`return await import('node:fs')`)).error).toMatch(/no network, files, timers or modules/);
  });

  test('leaves nothing for the next', async () => {
    await run('globalThis.left = 1; Array.prototype.left = 1');
    expect(await resultOf('return [typeof left, typeof [].left]')).toEqual(['undefined', 'undefined']);
  });

  test('keeps the values that JSON would lose, and text in any script', async () => {
    const code = `return [0 / 0, 2n ** 70n, new Map([['茅台', 1]]), new Set([2]), new Float64Array(1), '📈'] // end`;
    expect(await resultOf(code)).toEqual(['NaN', '1180591620717411303424', { 茅台: 1 }, [2], [0], '📈']);
  });

  test('gives what it printed, also when it fails', async () => {
    expect((await run(`console.log('a', { b: 1 })`)).output).toEqual({ result: null, printed: 'a {"b":1}\n' });
    expect((await run(`console.log('so far'); null.x`)).error).toMatch(/Printed before that:\nso far/);
    expect((await run('1 + 1')).output.hint).toMatch(/return/);
  });

  test('runs a bounded number of calls side by side, each with its own result', async () => {
    const texts = Array.from({ length: 40 }, (_, index) => String(index));
    const code = `return Promise.all(${JSON.stringify(texts)}.map(async (text) => (await tools.echo({ text })).text))`;
    expect(await resultOf(code)).toEqual(texts);
    expect(load.most).toBeLessThanOrEqual(LIMITS.callsAtOnce);
  });

  test('cannot write, nor pass a rule or an approval', async () => {
    await world.runtime.rules.change({ role: '*', tool: 'banned', rule: 'deny' }, OWNER);
    const code = `const names = ['write_file', 'run_code', 'banned', 'guarded'];
      return Promise.all(names.map((name) => tools[name]({}).catch((error) => error.message)))`;
    expect(await resultOf(code)).toEqual([
      expect.stringMatching(/^tools.write_file: code cannot call it. It can call .*echo/),
      expect.stringMatching(/cannot call it/),
      expect.stringMatching(/an admin has turned banned off/),
      expect.stringMatching(/needs approval/),
    ]);
  });

  test('leaves no call open in the trace', async () => {
    const { events } = await run('tools.hang(); await tools.echo(); return 1');
    const ends = dataOf(events, 'tool.finished').map(({ name, status }) => `${name} ${status}`);
    expect(ends).toEqual(['echo ok', 'hang skipped', 'run_code ok']);
  });
});

test.each([
  ['const a = 1;\nconst b: number = 2;', /SyntaxError.*\nLine 2: const b: number = 2;\n.*no types/],
  ['const a = {};\n\nreturn a.b.c', /TypeError.*\nLine 3: return a\.b\.c/],
  ['\nawait tools.echo({ txt: 1 })', /tools\.echo: .*The input of echo is \{ text\? \}.*\nLine 2/],
  ['return fetch("x")', /no network/],
  ['return { a: tools.echo() }', /await it first/],
  ['const a = {}; a.a = a; return a', /circular/],
  ['throw "plain"', /threw "plain"/],
  ['await new Promise(() => {})', /nothing will settle/],
  ['const f = () => f() + 1; f()', /stack limit/],
  ['JSON.parse("[".repeat(1e6))', /stack limit/],
  ['const all = []; for (;;) all.push(new Float64Array(1e6))', /memory limit/],
  ['const all = []; for (;;) all.push({ all })', /memory limit/],
  ['for (;;) try { await tools.reach() } catch {}', /limit of 200 tool calls/],
  ['await tools.echo({ text: "x".repeat(2e5) })', /input passed the limit/],
  ['for (;;) await tools.bulk()', /limit of 20 MB/],
  ['return "x".repeat(1e6)', /result passed the limit/],
])('tells the model what is wrong with %j', async (code, error) => {
  expect(await run(code)).toMatchObject({ status: 'error', error: expect.stringMatching(error) });
});

test('a script that spins stalls no other run, and ends at its time limit', async () => {
  reached = deferred();
  const code = 'await tools.reach(); for (;;) try { for (;;) {} } catch {}';
  world.play(
    calling(['run_code', { code }]),
    calling(['run_code', { code: 'return 1' }]),
    { text: 'Quick.' },
    { text: 'Slow.' },
  );
  const spinning = await world.send('spin');
  await reached.promise;
  expect((await world.ask('meanwhile')).answer).toBe('Quick.');
  await world.ended(spinning);
  expect(dataOf(await world.eventsOf(spinning), 'tool.finished').at(-1).error).toMatch(/time limit of 10 s/);
});

test('cancelling stops a script and frees its thread', async () => {
  for (let round = 0; round <= LIMITS.scriptsAtOnce; round++) {
    reached = deferred();
    world.play(calling(['run_code', { code: 'await tools.reach(); await tools.hang()' }]));
    const started = await world.send('wait');
    await reached.promise;
    await world.cancel(started);
    expect((await world.ended(started)).status).toBe('cancelled');
  }
  expect(await resultOf('return 1')).toBe(1);
});

test("one user's scripts hold up no other user's", async () => {
  const { runtime, db, play, send, cancel, ended } = world;
  await db.insert(users).values({ id: 'other', name: 'Other', email: 'other@example.com', role: 'member' });
  const hanging = Array(8).fill(['run_code', { code: 'await tools.reach({}); await tools.hang({})' }]);
  reached = deferred();
  play(calling(...hanging), calling(['run_code', { code: 'return 1' }]), { text: 'Done.' });
  const greedy = await send('Go.');
  await reached.promise;
  const { id } = await submit(runtime, 'other', { message: 'Go.' });
  expect((await awaitRun(runtime, 'other', id, 20, new AbortController().signal)).answer).toBe('Done.');
  await cancel(greedy);
  await ended(greedy);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeEach, expect, test, vi } from 'vitest';
import { createConsumer } from '@/lib/queue/consumer';
import { forkRun } from '@/lib/sessions/fork';
import { cast, ROLE_MODELS } from '@/testing/cast';
import { atEnd } from '@/testing/database';
import { calling, OWNER, testRuntime } from '@/testing/runtime';
import { treeSender } from './collector';
import { exportDue, exportJob } from './export';
import { operationsOf } from './operations';

const { runtime, db, model, play, ask, ended, find, eventsOf } = await testRuntime({ env: ROLE_MODELS });

const received = [];
let status = 200;
let requests = 0;
const collector = createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  requests++;
  if (status === 200) received.push(body);
  if (status) response.writeHead(status).end();
});
await once(collector.listen(0, '127.0.0.1'), 'listening');
atEnd(() => collector.close().closeAllConnections());
const url = `http://127.0.0.1:${collector.address().port}/v1/traces`;
const sendDue = (content = false) => exportDue(db, treeSender(db, { url, content }));
const timesSent = ({ id }) => received.filter((body) => body.includes(id)).length;
const operations = async (run) => operationsOf(await find(run), await eventsOf(run), 'chat', false);

async function startExporting() {
  runtime.queue.define({ export: { ...exportJob(db, { url, content: false }), delayMs: 0 } });
  const consumer = createConsumer(runtime);
  await consumer.runJobs('timers');
  return consumer.stop;
}

beforeEach(async () => {
  status = 200;
  await db.raw('update runs set export_due_at = null');
  received.length = 0;
});

test('two workers send each tree once between them, and a later one sends none again', async () => {
  play({ text: 'Fine.' });
  const stops = [await startExporting(), await startExporting()];
  const runs = await Promise.all([1, 2, 3, 4, 5].map((n) => ask(`Run ${n}`)));
  await expect.poll(() => runs.every(timesSent), { timeout: 20_000 }).toBe(true);
  await Promise.all(stops.map((stop) => stop()));
  await sendDue();
  expect(runs.map(timesSent)).toEqual([1, 1, 1, 1, 1]);
});

test('a tree that the collector refused holds up no other, and is sent when its turn comes again', async () => {
  play({ text: 'Fine.' });
  const [older, refused] = [await ask('Older'), await ask('Refused')];
  status = 400;
  await expect(sendDue()).rejects.toThrow();
  status = 200;
  await sendDue();
  expect([older, refused].map(timesSent)).toEqual([1, 1]);
  expect(received[0]).toContain(older.id);
});

test('a collector that never answers holds up neither runs nor a stop, and the tree stays due', async () => {
  play({ text: 'Fine.' });
  status = 0;
  const run = await ask('Unheard');
  const before = requests;
  const stop = await startExporting();
  await vi.waitUntil(() => requests > before, 10_000);
  expect((await ask('Meanwhile')).answer).toBe('Fine.');
  await stop();
  expect((await find(run)).exportDueAt).not.toBeNull();
});

test('words leave only when they are asked for, those of errors too', async () => {
  const words = ['question-word', '4242 +', 'answer-word', 'refusal-word'];
  for (const content of [false, true]) {
    play(calling(['calculate', { expression: words[1] }]), { text: words[2] }, { status: 400, message: words[3] });
    await ask(words[0]);
    await ask('Fails');
    await sendDue(content);
    const sent = received.splice(0).join();
    expect(sent).toContain('execute_tool calculate');
    expect(words.filter((word) => sent.includes(word))).toEqual(content ? words : []);
  }
});

test("a research run's children hang under its call, and go in the same request", async () => {
  cast(model);
  const run = await ask('Look into it', { mode: 'research' });
  const [agent, call, chat] = await operations(run);
  expect([agent, call, chat].map(({ name, parentKey }) => [name, parentKey])).toEqual([
    ['invoke_agent main', undefined],
    ['execute_tool research', agent.key],
    ['chat scripted', agent.key],
  ]);
  expect(chat.attributes).toMatchObject({ 'gen_ai.provider.name': 'custom', 'gen_ai.usage.input_tokens': 100 });
  expect(run.children).toHaveLength(7);
  for (const id of run.children) expect((await operations({ id }))[0].parentKey).toBe(call.key);
  await sendDue();
  expect(received).toHaveLength(1);
  expect(run.children.map((id) => timesSent({ id }))).toEqual(Array(7).fill(1));
});

test('a fork sends only the steps that it took itself', async () => {
  play(calling(['calculate', { expression: '1+1' }]), { text: 'Two.' });
  const fork = await ended(await forkRun(runtime, OWNER, await ask('Sum'), { step: 2, model: 'custom/other' }));
  expect((await operations(fork)).map(({ name }) => name)).toEqual(['invoke_agent main', 'chat other']);
});

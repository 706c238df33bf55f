import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '@/lib/base/settings';
import { atEnd, freshEnvironment, onServer } from '@/testing/database';
import { startModelServer } from '@/testing/model-server';
import { freePort } from '@/testing/ports';
import { spawnCli, startProduct } from '@/testing/product-process';
import { deferred, never } from '@/testing/runtime';
import { startWireServer } from '@/testing/wire-formats';
import { withApi } from './client';
import { transfer } from './transfer';
import { eventsOf } from './turn';

const model = await startModelServer();
atEnd(() => model.close());

const PATIENCE = { timeout: 60_000 };
const ends = (code, words) => ({ code, output: expect.stringMatching(words) });
const requested = (count) => vi.waitFor(() => expect(model.requests).toHaveLength(count), PATIENCE);
const printed = (command, words) => expect.poll(command.output, PATIENCE).toMatch(words);

/** Gives the function that starts a command in a new home, where no server runs. */
async function freshHome(...replies) {
  model.requests.length = 0;
  model.reply(...replies);
  const env = { ...(await freshEnvironment()), FINBAYES_CUSTOM_BASE_URL: model.url, FINBAYES_MODEL: 'custom/scripted' };
  return (...args) => {
    const command = spawnCli(args, env);
    onTestFinished(() => command.stop('SIGKILL').then(() => {}));
    return command;
  };
}

function listTools(mcp, id) {
  mcp.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/list' })}\n`);
  return printed(mcp, new RegExp(`^(?=.*"id":${id}\\b).*price_history`, 'm'));
}

test('a command with another DATABASE_URL does not use the running server, nor hide it', async () => {
  const product = await startProduct(await freshEnvironment());
  onTestFinished(() => product.close());
  const cli = (args, more = {}) => spawnCli(args, { ...product.env, ...more }).ended;
  const file = join(product.home, 'saved.gz');
  await cli(['backup', file]);
  await product.api('/memories', { text: 'Mine.' });

  const other = (await freshEnvironment()).DATABASE_URL ?? `postgres://127.0.0.1:${await freePort()}/staging`;
  const outcome = onServer ? ends(0, 'Restored') : ends(1, 'DATABASE_URL');
  expect(await cli(['restore', file, '--replace'], { DATABASE_URL: other })).toEqual(outcome);
  expect((await product.api('/memories')).items).toHaveLength(1);
  // Only a server that lasts is asked about its workers.
  for (const DATABASE_URL of new Set([product.env.DATABASE_URL, undefined]))
    expect((await cli(['doctor'], { DATABASE_URL })).output).toMatch(/ok +Workers/);
}, 180_000);

test('commands that start together all end well', async () => {
  const start = await freshHome({ text: 'Answered.' });
  const commands = [start('backup'), start('ask', 'One'), start('ask', 'Two')];
  const outcomes = await Promise.all(commands.map(({ ended }) => ended));
  expect(outcomes).toEqual([ends(0, 'Saved'), ends(0, 'Answered'), ends(0, 'Answered')]);
}, 180_000);

test('an ask beside a command that has no worker is answered', async () => {
  const examined = deferred();
  const start = await freshHome(() => examined.promise, { text: 'Answered.' });
  const doctor = start('doctor');
  await requested(1);
  const ask = start('ask', 'Hello');
  await printed(ask, /Waiting for another|Answered/);
  examined.resolve({ text: 'OK' });
  expect([await doctor.ended, await ask.ended]).toEqual([ends(0, 'Model'), ends(0, 'Answered')]);
}, 180_000);

test.each([
  ['ends', (mcp) => mcp.child.stdin.end()],
  ['is killed', (mcp) => mcp.child.kill('SIGKILL')],
])(
  'an ask is answered though the mcp beside it %s',
  async (how, leave) => {
    const answer = deferred();
    const start = await freshHome(() => answer.promise);
    const mcp = start('mcp');
    await listTools(mcp, 1);
    const ask = start('ask', 'Hello');
    await requested(1);
    leave(mcp);
    const stays = how === 'ends' && !onServer;
    await (stays ? printed(mcp, /Waiting for another/) : mcp.ended);
    answer.resolve({ text: 'Answered.' });
    expect(await ask.ended).toEqual(ends(0, 'Answered'));
    if (stays) expect([(await mcp.ended).code, model.requests.length]).toEqual([0, 1]);
  },
  180_000,
);

test('an idle mcp or chat keeps no command waiting, and outlives the one whose server it used', async () => {
  const start = await freshHome(() => never, { text: 'Later.' });
  const ask = start('ask', 'Hello');
  await requested(1);
  const [mcp, chat] = [start('mcp'), start('chat')];
  await Promise.all([listTools(mcp, 1), printed(chat, /Ask anything/)]);
  expect((await ask.stop('SIGINT')).code).toBe(130);
  await listTools(mcp, 2);
  chat.child.stdin.end('And now?\n');
  expect(await chat.ended).toEqual(ends(0, 'Later'));
}, 180_000);

test.each([['<html>Forbidden</html>'], [{ message: 'Forbidden' }]])(
  'a proxy that refuses with %j is named',
  async (body) => {
    const proxy = await startWireServer();
    onTestFinished(proxy.close);
    proxy.answer({ status: 403, events: typeof body === 'string' ? [body] : undefined, body });
    const settings = readSettings({ ...(await freshEnvironment()), FINBAYES_URL: proxy.url });
    for (const call of [(api) => api('/me'), (api) => eventsOf(api, 'id').next(), (api) => transfer(api, '/backup')])
      await expect(withApi(settings, call)).rejects.toThrow(`${proxy.url} answered HTTP 403.`);
  },
);

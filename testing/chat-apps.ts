import { vi } from 'vitest';
import { issueCode } from '@/lib/chat-apps/pairings';
import { createConsumer } from '@/lib/queue/consumer';
import { atEnd } from './database';
import { testRoutes } from './routes';
import { OWNER, testRuntime } from './runtime';

export const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 25 });

/** The product with one app set up against its stand-in, whose messages come by webhook. */
export async function testChatApp(name, service, fields, options = {}) {
  atEnd(service.close);
  Object.assign(process.env, service.env);
  const product = await testRuntime({ ...options, env: { FINBAYES_REVIEW: '0', ...options.env } });
  const { runtime, db } = product;
  const { api, request } = await testRoutes(runtime);
  const call = (method, path, body?) => api(path, { method, body: JSON.stringify(body) });
  await call('PUT', `/chat-apps/${name}`, fields);
  /** As one more worker would. Gives the function that stops them. */
  async function startTimers() {
    const { runJobs, stop } = createConsumer(runtime);
    await runJobs('timers');
    atEnd(stop);
    return stop;
  }
  const timers = { stop: await startTimers() };

  const hook = async (delivery) =>
    request(`/hooks/chat-apps/${name}`, { method: 'POST', headers: delivery.headers, body: await delivery.text() });
  const say = (sender, text, more?) => hook(service.delivery(service.update(sender, text, more)));
  const codeFor = async (ownerId = OWNER, locale = 'en') => (await issueCode(db, ownerId, { locale })).code;

  /** Says something, and gives the next `count` messages that the sender gets. */
  async function talk(sender, text, count = 1, more = {}) {
    const before = service.textsTo(sender).length;
    await say(sender, text, more);
    await until(() => service.textsTo(sender).length >= before + count);
    return service.textsTo(sender).slice(before);
  }

  return {
    ...product,
    ...{ call, request, timers, startTimers, hook, say, talk, codeFor },
    pair: async (sender, ownerId?, locale?) => talk(sender, await codeFor(ownerId, locale)),
    runsOf: async (message) => (await db.raw('select * from runs where message = $1', [message])).rows,
    /** Resolves once nothing is owed to anyone. */
    quiet: () => until(async () => !(await db.raw("select from outbox where status = 'pending'")).rowCount),
  };
}

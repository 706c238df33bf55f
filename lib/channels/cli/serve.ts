import { parseArgs } from 'node:util';
import type { Settings } from '@/lib/base/settings';
import { announce } from './address';
import { startServer } from './start-server';
import { stopSignal } from './stop-signal';

export async function run(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options: { 'no-worker': { type: 'boolean' }, dev: { type: 'boolean' } } });
  if (values['no-worker'] && !settings.databaseUrl) {
    throw new Error('--no-worker needs DATABASE_URL: no other process can reach the embedded database.');
  }
  const worker = !values['no-worker'];
  const server = await startServer(settings, { worker, timers: worker, dev: values.dev });
  announce(settings, { url: server.url, instance: server.instance, temporary: false });
  const stopped = stopSignal();
  // After the #, the token is sent to no server and lands in no access log.
  const link = `${server.url}/sign-in#token=${encodeURIComponent(settings.token)}`;
  console.log(`FinBayes is ready. Open this link to sign in:\n\n  ${link}\n`);
  await stopped;
  await server.close();
}

// Only one process can open the embedded database, so commands that overlap share a server. The first is its host and
// the others are guests. Two locks in the home folder keep the order, and the kernel releases them on any exit.
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';
import type { Settings } from '@/lib/base/settings';
import { announce, runningServer } from './address';

const POLL_MS = 100;
const QUIET_TRIES = 30;

async function until<Found>(attempt: () => Promise<Found | undefined> | Found | undefined): Promise<Found> {
  for (let tries = 0; ; tries++) {
    const found = await attempt();
    if (found) return found;
    if (tries === QUIET_TRIES) console.error('Waiting for another finbayes command that is using the database.');
    await sleep(POLL_MS);
  }
}

/** Gives the function that releases the lock, if it was to be had. */
function lock(home: string, name: 'host' | 'guests', { shared = false } = {}) {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const file = openSync(join(home, `${name}.lock`), 'a+');
  const release = () => closeSync(file);
  return tryLock(file, { shared }) ? release : void release();
}

/** Next announces itself on standard output, which belongs to the command's answer. */
async function startQuietly(settings: Settings, worker: boolean) {
  const { startServer } = await import('./start-server');
  const { log } = console;
  console.log = () => {};
  return startServer({ ...settings, host: '127.0.0.1', port: 0 }, { worker }).finally(() => {
    console.log = log;
  });
}

/** Gives nothing while another command is the host. A server with no worker takes no guests, whose runs would wait. */
async function host(settings: Settings, worker: boolean) {
  const resign = lock(settings.home, 'host');
  if (!resign) return undefined;
  const { url, instance, close } = await startQuietly(settings, worker).catch((error) => {
    resign();
    throw error;
  });
  if (worker) announce(settings, { url, instance, temporary: true });
  return {
    url,
    async close() {
      const reopen = worker ? await until(() => lock(settings.home, 'guests')) : undefined;
      await close();
      resign();
      reopen?.();
    },
  };
}

/** The server of a command that found none that lasts. On Postgres each command has its own. */
export function temporaryServer(settings: Settings, worker: boolean) {
  let own: Awaited<ReturnType<typeof host>>;

  async function findOrStart() {
    const found = own ?? (await runningServer(settings));
    if (found) return found.url;
    const started = await (settings.databaseUrl ? startQuietly : host)(settings, worker);
    own ??= started;
    return own?.url;
  }

  return {
    url: () => until(findOrStart),
    /** Keeps the host from leaving, until the function that it gives is called. */
    hold: async () => (own ? undefined : until(() => lock(settings.home, 'guests', { shared: true }))),
    close: async () => own?.close(),
  };
}

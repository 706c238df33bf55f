// A throwaway Postgres server on loopback, from the programs installed on this computer.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './ports';

const NOBODY = 65_534;

/** Its data outlasts it only in a `kept` folder. */
export async function startPostgres(bin: string, kept?: string, settings: string[] = []) {
  const folder = kept || mkdtempSync(join(tmpdir(), 'finbayes-postgres-'));
  mkdirSync(folder, { recursive: true });
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const init = ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  if (!existsSync(join(folder, 'data'))) execFileSync(join(bin, 'initdb'), init, { ...options, stdio: 'pipe' });
  const port = await freePort();
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '--lc_messages=C', ...settings];

  /** Gives the function that ends it. */
  async function launch() {
    const server = spawn(join(bin, 'postgres'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    const exited = once(server, 'exit');
    await new Promise((resolve, reject) => {
      server.stderr.on('data', (line) => String(line).includes('ready to accept connections') && resolve(undefined));
      exited.then(([code]) => reject(new Error(`Postgres ended with code ${code}.`)));
    });
    return (signal: NodeJS.Signals) => {
      server.kill(signal);
      return exited;
    };
  }

  let end = await launch();
  return {
    url: `postgres://postgres@127.0.0.1:${port}`,
    /** SIGINT shuts it down in good order. After SIGQUIT it has to recover, as from a crash. */
    async restart(signal: 'SIGINT' | 'SIGQUIT', whileDown?: () => Promise<unknown>) {
      await end(signal);
      await whileDown?.();
      end = await launch();
    },
    async stop() {
      await end(kept ? 'SIGINT' : 'SIGQUIT');
      if (!kept) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

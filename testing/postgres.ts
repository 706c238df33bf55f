// A throwaway Postgres server on loopback, from the programs installed on this computer.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './ports';

const NOBODY = 65_534;

/** Its data outlasts it only in a `kept` folder. */
export async function startPostgres(bin: string, kept?: string) {
  const folder = kept || mkdtempSync(join(tmpdir(), 'finbayes-postgres-'));
  mkdirSync(folder, { recursive: true });
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const init = ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  if (!existsSync(join(folder, 'data'))) execFileSync(join(bin, 'initdb'), init, { ...options, stdio: 'pipe' });
  const port = await freePort();
  const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-c', 'lc_messages=C'];
  const server = spawn(join(bin, 'postgres'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  await new Promise((resolve, reject) => {
    server.stderr.on('data', (line) => String(line).includes('ready to accept connections') && resolve(undefined));
    server.once('exit', (code) => reject(new Error(`Postgres ended with code ${code}.`)));
  });
  return {
    url: `postgres://postgres@127.0.0.1:${port}`,
    async stop() {
      server.kill(kept ? 'SIGINT' : 'SIGQUIT');
      await once(server, 'exit');
      if (!kept) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

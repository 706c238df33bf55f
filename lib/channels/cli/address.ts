import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '@/lib/base/settings';

/** `temporary` is a server that a command started for itself. */
type Address = { url: string; instance: string; temporary: boolean };

/** `database` stands for a DATABASE_URL, which may hold a password. */
type Announced = Address & { database?: string };

/** One each, so that a server on Postgres does not hide the only way to the embedded database. */
const FILES = { embedded: 'server.json', postgres: 'server.postgres.json' };

const digestOf = (databaseUrl?: string) => databaseUrl && createHash('sha256').update(databaseUrl).digest('base64url');

/** Leaves word in the home folder of where the server listens, so that clients need no PORT. */
export function announce({ home, databaseUrl }: Settings, address: Address): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const announced: Announced = { ...address, database: digestOf(databaseUrl) };
  writeFileSync(join(home, databaseUrl ? FILES.postgres : FILES.embedded), JSON.stringify(announced));
}

/** Another program may have the port now, and must not get the token. */
async function stillRunning(file: string): Promise<Announced | undefined> {
  try {
    const announced: Announced = JSON.parse(await readFile(file, 'utf8'));
    const health = await fetch(`${announced.url}/api/health`, { signal: AbortSignal.timeout(10_000) });
    return (await health.json()).instance === announced.instance ? announced : undefined;
  } catch {
    return undefined;
  }
}

/** This home's server. With DATABASE_URL set, only one that uses that database. */
export async function runningServer({ home, databaseUrl }: Settings): Promise<Address | undefined> {
  const inHome = (file: string) => stillRunning(join(home, file));
  if (!databaseUrl) return (await inHome(FILES.embedded)) ?? inHome(FILES.postgres);
  const found = await inHome(FILES.postgres);
  return found?.database === digestOf(databaseUrl) ? found : undefined;
}

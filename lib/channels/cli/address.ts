import { mkdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

type Address = { url: string; instance: string };

const fileIn = (home: string) => join(home, 'server.json');

/** Leaves word in the home folder of where the server listens, so that clients need no PORT. */
export function announce(home: string, address: Address): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  writeFileSync(fileIn(home), JSON.stringify(address));
}

/** The URL of this home's server, if it still runs. Another program may have the port now, and must not get the token. */
export async function runningServer(home: string): Promise<string | undefined> {
  try {
    const { url, instance }: Address = JSON.parse(await readFile(fileIn(home), 'utf8'));
    const health = await fetch(`${url}/api/health`, { signal: AbortSignal.timeout(10_000) });
    return (await health.json()).instance === instance ? url : undefined;
  } catch {
    return undefined;
  }
}

// Web processes and workers on one database. Each has a home of its own, so they share no disk.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../ports';
import { spawnCli } from '../product-process';

const TOKEN = 'cluster-token-0123456789';
const SECRET = 'cluster-secret-0123456789';

type Environment = Record<string, string | undefined>;

/** Its connections carry its `name`, so that Postgres can tell whose they are. */
async function startMember(name: string, args: string[], shared: Environment) {
  const home = mkdtempSync(join(tmpdir(), `finbayes-${name}-`));
  const port = await freePort();
  const env = {
    ...{ FINBAYES_TOKEN: TOKEN, FINBAYES_SECRET: SECRET, FINBAYES_MODEL: 'custom/scripted', ...shared },
    ...{ FINBAYES_HOME: home, PORT: String(port), DATABASE_URL: `${shared.DATABASE_URL}?application_name=${name}` },
  };
  let process = spawnCli(args, env);
  let isMeantToRun = true;
  /** What it wrote, each time that it ended unasked. */
  const deaths: string[] = [];
  async function watch() {
    await process.ready;
    isMeantToRun = true;
    process.ended.then(({ output }) => isMeantToRun && deaths.push(output));
  }
  function stop(signal: NodeJS.Signals) {
    isMeantToRun = false;
    return process.stop(signal);
  }
  await watch();
  const [url, headers] = [`http://127.0.0.1:${port}/api/v1`, { authorization: `Bearer ${TOKEN}` }];

  return {
    name,
    url,
    headers,
    deaths,
    stop,
    process: () => process,
    /** A GET, or a POST when there is a body. */
    request: (path: string, body?: object, init: RequestInit = {}) =>
      fetch(url + path, {
        method: body ? 'POST' : 'GET',
        body: JSON.stringify(body),
        ...init,
        headers: { ...headers, ...init.headers },
      }),
    /** As a supervisor would: a start that finds no database fails, and is made again. */
    async start(tries = 30): Promise<void> {
      process = spawnCli(args, env);
      await watch().catch((error) => (tries ? sleep(1000).then(() => this.start(tries - 1)) : Promise.reject(error)));
    },
    async close() {
      await stop('SIGKILL');
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export type Member = Awaited<ReturnType<typeof startMember>>;

/** Starts them all at once. `env` names the database and the model. */
export async function startCluster(size: { webs: number; workers: number }, env: Environment) {
  const some = (count: number, name: string, args: string[]) =>
    Array.from({ length: count }, (_, index) => startMember(`${name}-${index + 1}`, args, env));
  const starting = [...some(size.webs, 'web', ['serve', '--no-worker']), ...some(size.workers, 'worker', ['worker'])];
  const close = () => Promise.allSettled(starting.map(async (member) => (await member).close()));
  const members = await Promise.all(starting).catch((error) => close().then(() => Promise.reject(error)));
  return { webs: members.slice(0, size.webs), workers: members.slice(size.webs), members, close };
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

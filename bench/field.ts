// Starts each contestant in a process and a database of its own, on one Postgres server.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import connect from 'postgres';
import { ROLE_MODELS } from './roles';
import type { ToolDefinition, Workload } from './workload';

export type Contestant = { name: string; ask(message: string): Promise<string>; storedBytes?(): Promise<number> };

const TOKEN = 'benchmark-token-0123456789';
const headers = { authorization: `Bearer ${TOKEN}` };

const NO_OUTSIDE_CALLS = { MASTRA_OFFLINE: 'true', MASTRA_TELEMETRY_DISABLED: '1' };

const children: ChildProcess[] = [];

export function stopField(): void {
  for (const child of children) child.kill('SIGKILL');
}

async function launch(file: string, env: Record<string, string>, args: string[] = []): Promise<string> {
  const child = fork(`${file}.built.js`, args, {
    env: { PATH: process.env.PATH, NODE_ENV: 'production', ...env },
  });
  children.push(child);
  const died = once(child, 'exit').then(() => Promise.reject(new Error(`${file} ended.`)));
  const [url] = await Promise.race([once(child, 'message'), died]);
  return url;
}

async function query(url: string, text: string) {
  const client = connect(url, { onnotice() {} });
  return client.unsafe(text).finally(() => client.end());
}

async function newDatabase(postgresUrl: string, name: string) {
  await query(`${postgresUrl}/postgres`, `create database ${name}`);
  const url = `${postgresUrl}/${name}`;
  const size = 'select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables';
  return { url, storedBytes: async () => Number((await query(url, size))[0]?.bytes) };
}

async function startFinbayes(env: Record<string, string>) {
  const url = await launch('../testing/finbayes', {
    ...env,
    PORT: '0',
    FINBAYES_TOKEN: TOKEN,
    FINBAYES_MODEL: 'custom/bench',
  });
  const request = (path: string, init?: RequestInit) =>
    fetch(`${url}/api/v1${path}`, { ...init, headers: { ...headers, ...init?.headers } });
  const api = async (path: string, init?: RequestInit) => (await request(path, init)).json();
  const run = (submission: { message: string; sessionId?: string; mode?: string }) =>
    api('/runs?wait=60', { method: 'POST', body: JSON.stringify(submission) });
  return {
    request,
    api,
    run,
    ask: async (message: string, sessionId?: string): Promise<string> => (await run({ message, sessionId })).answer,
    /** Gives the id of a new session that has had one turn. */
    open: async (message: string): Promise<string> => (await run({ message })).sessionId,
  };
}

export type Finbayes = Awaited<ReturnType<typeof startFinbayes>>;

export async function startField(postgresUrl: string, modelUrl: string, home: string) {
  const env = { ...ROLE_MODELS, FINBAYES_HOME: home, FINBAYES_CUSTOM_BASE_URL: modelUrl };
  const database = await newDatabase(postgresUrl, 'finbayes');
  const finbayes = await startFinbayes({ ...env, DATABASE_URL: database.url });
  const embedded = await startFinbayes(env);

  // The peers get the very instructions and tools that FinBayes sent.
  await finbayes.ask('Steps: 1');
  const [run] = (await finbayes.api('/runs')).items;
  const { system, tools }: { system: string; tools: ToolDefinition[] } = await finbayes.api(
    `/runs/${run.id}/requests/1`,
  );

  async function peer(name: string, file: string, stored?: typeof database, args?: string[]): Promise<Contestant> {
    const workload: Workload = { modelUrl, databaseUrl: stored?.url ?? '', system, tools };
    const url = await launch(file, { ...NO_OUTSIDE_CALLS, WORKLOAD: JSON.stringify(workload) }, args);
    const ask = async (body: string) => (await fetch(url, { method: 'POST', body })).text();
    return { name, ask, storedBytes: stored?.storedBytes };
  }

  const field: Contestant[] = [
    { name: 'FinBayes', ask: finbayes.ask, storedBytes: database.storedBytes },
    { name: 'FinBayes, embedded database', ask: embedded.ask },
    await peer('bare fetch, nothing stored', 'bare-fetch'),
    await peer('LangGraph, streaming', 'langgraph', await newDatabase(postgresUrl, 'streaming'), ['--stream']),
    await peer('LangGraph, not streaming', 'langgraph', await newDatabase(postgresUrl, 'whole')),
    await peer('Mastra', 'mastra', await newDatabase(postgresUrl, 'mastra')),
  ];
  return { field, finbayes, embedded, toolCount: tools.length };
}

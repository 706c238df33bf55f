import type { Settings } from '@/lib/settings';
import { runningServer } from './address';

/** Calls a route below `/api/v1`. */
export type Api = <Answer>(path: string, init?: RequestInit) => Promise<Answer>;

/** Next announces itself on standard output, which belongs to the command's answer. */
async function startQuietly(settings: Settings, worker: boolean) {
  const { startServer } = await import('./start-server');
  const { log } = console;
  console.log = () => {};
  return startServer({ ...settings, host: '127.0.0.1', port: 0 }, { worker }).finally(() => {
    console.log = log;
  });
}

export type Client = Api & { url: string; headers: Record<string, string> };

/**
 * Calls the running server's API. Where none runs, the ordinary one is started for as long as `work` lasts, and
 * `running`, the address of a server that will still be there afterwards, is undefined.
 */
export async function withApi(
  settings: Settings,
  work: (api: Client, running: string | undefined) => Promise<void>,
  { worker = false } = {},
): Promise<void> {
  const running = settings.serverUrl ?? (await runningServer(settings.home));
  const server = running ? { url: running, close() {} } : await startQuietly(settings, worker);
  const headers = { authorization: `Bearer ${settings.token}`, 'finbayes-channel': 'cli' };
  const api: Api = async (path, init) => {
    const response = await fetch(`${server.url}/api/v1${path}`, { ...init, headers });
    const body = await response.json();
    if (!response.ok) throw new Error(body.error.message);
    return body;
  };
  try {
    await work(Object.assign(api, { url: server.url, headers }), running);
  } finally {
    await server.close();
  }
}

export const post = <Answer>(api: Api, path: string, body: object = {}) =>
  api<Answer>(path, { method: 'POST', body: JSON.stringify(body) });

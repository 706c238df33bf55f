import type { Api } from '@/lib/evals/run-case';
import type { Settings } from '@/lib/settings';
import { runningServer } from './address';

/**
 * Calls the running server's API. Where none runs, the ordinary one is started for as long as `work` lasts, and
 * `running`, the address of a server that will still be there afterwards, is undefined.
 */
export async function withApi(
  settings: Settings,
  work: (api: Api, running: string | undefined) => Promise<void>,
  { worker = false } = {},
): Promise<void> {
  const running = await runningServer(settings.home);
  const server = running
    ? { url: running, close() {} }
    : await (await import('./start-server')).startServer({ ...settings, host: '127.0.0.1', port: 0 }, { worker });
  const api: Api = async (path, init) => {
    const headers = { authorization: `Bearer ${settings.token}` };
    const response = await fetch(`${server.url}/api/v1${path}`, { ...init, headers });
    const body = await response.json();
    if (!response.ok) throw new Error(body.error.message);
    return body;
  };
  try {
    await work(api, running);
  } finally {
    await server.close();
  }
}

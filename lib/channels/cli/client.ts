import type { Settings } from '@/lib/settings';
import { runningServer } from './address';

type Api = <Answer>(path: string, init: RequestInit) => Promise<Answer>;

/** Calls the running server's API. Where none runs, the ordinary one is started for as long as `work` lasts. */
export async function withApi(settings: Settings, work: (api: Api) => Promise<void>): Promise<void> {
  const running = await runningServer(settings.home);
  const server = running
    ? { url: running, close() {} }
    : await (await import('./start-server')).startServer(
        { ...settings, host: '127.0.0.1', port: 0 },
        { worker: false },
      );
  try {
    await work(async (path, init) => {
      const headers = { authorization: `Bearer ${settings.token}` };
      const response = await fetch(`${server.url}/api/v1${path}`, { ...init, headers });
      const body = await response.json();
      if (!response.ok) throw new Error(body.error.message);
      return body;
    });
  } finally {
    await server.close();
  }
}

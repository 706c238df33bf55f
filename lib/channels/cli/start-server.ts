import { openDatabase } from '@/db/database';
import type { Tool } from '@/lib/agent/tools/tool';
import type { Settings } from '@/lib/base/settings';

type Options = { worker?: boolean; timers?: boolean; dev?: boolean; moreTools?: Tool[] };

export async function startServer(settings: Settings, { worker = true, timers, dev = false, moreTools }: Options) {
  // React and Next choose their builds by this as they load.
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' });
  // The embedded database starts on its own thread while this one loads the code.
  const [db, { openRuntime }, { startWebServer }] = await Promise.all([
    openDatabase({ url: settings.databaseUrl, home: settings.home }),
    import('@/lib/runtime'),
    import('@/lib/http/server'),
  ]);
  const runtime = await openRuntime(settings, moreTools, db);
  const web = await startWebServer(runtime, { host: settings.host, port: settings.port, dev });
  if (worker) await runtime.startWorker();
  if (timers) await runtime.startTimers();
  return {
    url: web.url,
    instance: runtime.instance,
    async close() {
      await web.close();
      await runtime.close();
    },
  };
}

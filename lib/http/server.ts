import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import next from 'next';
import { packageFile } from '@/db/package-file';
import { report } from '@/lib/base/errors';
import type { Runtime } from '@/lib/runtime';
import { shareRuntime } from './current-runtime';
import { admit } from './gate';

const DRAIN_MS = 5000;

function urlOf({ address, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

export async function startWebServer(
  runtime: Runtime,
  { host, port, dev }: { host: string; port: number; dev: boolean },
) {
  shareRuntime(runtime);
  const server = createServer({ keepAliveTimeout: 65_000 }).listen(port, host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is already in use. Set PORT to another.`) : error;
  });
  const address = server.address() as AddressInfo;
  const app = next({ dev, dir: packageFile('.'), hostname: host, port: address.port, httpServer: server });
  const ready = app.prepare().then(() => app.getRequestHandler());

  async function respond(request: IncomingMessage, response: ServerResponse) {
    const handle = await ready;
    if (await admit(runtime, request, response, dev)) await handle(request, response);
  }
  server.on('request', (request, response) =>
    respond(request, response).catch((error) => {
      report('a request', error);
      response.statusCode = 500;
      response.end();
    }),
  );
  /** The requests under way that change something. A read or a stream can simply be asked of another process. */
  const changes = new Set<Promise<unknown>>();
  server.on('request', ({ method }, response) => {
    if (!server.listening) response.setHeader('connection', 'close');
    if (method === 'GET') return;
    const answered = new Promise((resolve) => response.once('close', resolve));
    changes.add(answered);
    answered.then(() => changes.delete(answered));
  });
  await ready;

  return {
    url: urlOf(address),
    async close() {
      server.close();
      await Promise.race([Promise.all(changes), sleep(DRAIN_MS, undefined, { ref: false })]);
      server.closeAllConnections();
      await app.close();
    },
  };
}

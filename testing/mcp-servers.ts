// The protocol's reference server, on both transports.
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { startSite } from './site';

const program = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js');

export const overStdio = { command: process.execPath, args: [program, 'stdio'] };

/** Its own HTTP entry listens on every interface, so it is served from here. `servers` has one for each session. */
export async function startOverHttp(token, port = 0) {
  const sessions = new Map();
  const servers = [];
  const site = await startSite(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end('Wrong key.');
    const id = request.headers['mcp-session-id'];
    if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    const { server } = createServer();
    servers.push(server);
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }, port);
  return {
    ...site,
    sessions,
    servers,
    config: { url: `${site.url}/mcp`, headers: { Authorization: `Bearer ${token}` } },
  };
}

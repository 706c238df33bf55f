import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { messageOf } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';
import { type Connect, withConnector } from './client';

const INTERNAL_ERROR = -32_603;

/** The route keeps no state, so each message connects anew, to whichever server there is by then. */
const transportOver = (connect: Connect) =>
  new StreamableHTTPClientTransport(new URL('http://localhost/api/mcp'), {
    fetch: (url, init) =>
      connect(async (api) => {
        const response = await api.request(new URL(url).pathname, init);
        return new Response(await response.arrayBuffer(), response);
      }),
  });

/** Passes messages between standard input and output and the server's own MCP route. */
async function relay(connect: Connect) {
  const server = transportOver(connect);
  const client = new StdioServerTransport();
  server.onmessage = (message) => void client.send(message);
  client.onmessage = (message) =>
    void server.send(message).catch((cause) => {
      const error = { code: INTERNAL_ERROR, message: messageOf(cause) };
      if ('id' in message && 'method' in message) void client.send({ jsonrpc: '2.0', id: message.id, error });
    });
  await Promise.all([server.start(), client.start(), once(process.stdin, 'end')]);
}

export async function run(args: string[], settings: Settings): Promise<void> {
  parseArgs({ args });
  await withConnector(settings, relay, { worker: true });
}

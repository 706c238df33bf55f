import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { messageOf } from '@/lib/errors';
import type { Settings } from '@/lib/settings';
import { withApi } from './client';

const INTERNAL_ERROR = -32_603;

/** Passes messages between standard input and output and the server's own MCP route. */
export async function run(args: string[], settings: Settings): Promise<void> {
  parseArgs({ args });
  await withApi(
    settings,
    async ({ url, headers }) => {
      const server = new StreamableHTTPClientTransport(new URL(`${url}/api/mcp`), { requestInit: { headers } });
      const client = new StdioServerTransport();
      server.onmessage = (message) => void client.send(message);
      client.onmessage = (message) =>
        void server.send(message).catch((cause) => {
          const error = { code: INTERNAL_ERROR, message: messageOf(cause) };
          if ('id' in message && 'method' in message) void client.send({ jsonrpc: '2.0', id: message.id, error });
        });
      await Promise.all([server.start(), client.start(), once(process.stdin, 'end')]);
    },
    { worker: true },
  );
}

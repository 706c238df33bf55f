import type { JSONObject } from '@ai-sdk/provider';
import { createMcpHandler, type Tool as Listed, Server } from '@modelcontextprotocol/server';
import type { User } from '@/lib/access/access';
import { callAlone } from '@/lib/agent/tools/call-alone';
import { newCallId } from '@/lib/agent/tools/call-id';
import { asText } from '@/lib/agent/tools/outcome';
import { createToolbox } from '@/lib/agent/tools/toolbox';
import { AppError, messageOf, report } from '@/lib/errors';
import { readJson } from '@/lib/http/body';
import type { Runtime } from '@/lib/runtime';
import { version } from '@/package.json';
import { originOf } from '../reply';
import { ownTools } from './tools';

function serverFor(runtime: Runtime, { id: ownerId, grant }: User, origin: string): Server {
  const allowed = ownTools(runtime, origin).filter(({ effect }) => effect === 'read' || grant?.scope !== 'read');
  const own = createToolbox(allowed, () => ({}));
  const tools = new Map([...runtime.financeTools, ...own]);
  const server = new Server({ name: 'finbayes', version }, { capabilities: { tools: {} } });

  server.setRequestHandler('tools/list', () => ({
    tools: [...tools.values()].map(({ effect, definition: { name, description, inputSchema } }) => ({
      ...{ name, description, inputSchema: inputSchema as Listed['inputSchema'] },
      annotations: { readOnlyHint: effect === 'read', destructiveHint: false },
    })),
  }));

  server.setRequestHandler(
    'tools/call',
    async ({ params: { name, arguments: given = {} } }, { mcpReq: { signal } }) => {
      const [input, context] = [given as JSONObject, { ownerId, signal }];
      try {
        const output = await (own.get(name)?.call(input, { ...context, callId: newCallId() }) ??
          callAlone(tools, runtime.rules, name, input, context));
        return { content: [{ type: 'text', text: asText(tools.get(name)?.summarize?.(output) ?? output) }] };
      } catch (error) {
        if (!(error instanceof AppError) && !signal.aborted) report(`the tool ${name}`, error);
        return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
      }
    },
  );
  return server;
}

/** Stateless, so any web process can take any request. */
export async function serveMcp(runtime: Runtime, user: User, request: Request): Promise<Response> {
  const parsedBody = request.method === 'POST' ? await readJson(request) : undefined;
  return createMcpHandler(() => serverFor(runtime, user, originOf(request))).fetch(request, { parsedBody });
}

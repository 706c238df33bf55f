import type { JSONObject } from '@ai-sdk/provider';
import { createMcpHandler, type Tool as Listed, Server } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { callAlone } from '@/lib/agent/tools/call-alone';
import { newCallId } from '@/lib/agent/tools/call-id';
import { asText } from '@/lib/agent/tools/outcome';
import { defineTool, type Tool } from '@/lib/agent/tools/tool';
import { createToolbox } from '@/lib/agent/tools/toolbox';
import type { User } from '@/lib/auth/access';
import { AppError, messageOf, report } from '@/lib/base/errors';
import { originOf, replyOf, settled } from '@/lib/chat/reply';
import { cited } from '@/lib/finance/answer/cite';
import { findForecast, forecastFilter, listForecasts } from '@/lib/forecasts/read';
import { readJson } from '@/lib/http/body';
import { idParams } from '@/lib/http/route';
import type { Backend } from '@/lib/queue/queue';
import type { Runtime } from '@/lib/runtime';
import { submission, submit } from '@/lib/sessions/submit';
import { version } from '@/package.json';

const HOUR_MS = 3_600_000;

// The tools that exist only for MCP clients.

const { message, sessionId, asOf } = submission.shape;

const ownTools = (backend: Backend, origin: string): Tool[] => [
  defineTool({
    name: 'ask',
    description:
      'Asks the FinBayes agent, which researches with market data and answers with a source for each figure. It can take minutes. Pass the sessionId of an earlier answer to follow up, and asOf (YYYY-MM-DD) to ask as of a past day.',
    effect: 'external',
    timeoutMs: 24 * HOUR_MS,
    input: z.object({ message, sessionId, asOf, mode: z.enum(['auto', 'quick', 'research']).optional() }),
    async run(input, { ownerId, signal }) {
      // Another model wrote the message, perhaps from a page that it had read.
      const { id } = await submit(backend, ownerId, { ...input, outsideText: true, channel: 'mcp' });
      const run = await settled(backend, ownerId, id, signal);
      const answer = await replyOf(backend, run, origin);
      return {
        answer,
        sources: cited(run).lines,
        status: run.status,
        stopReason: run.stopReason,
        runId: id,
        sessionId: run.sessionId,
      };
    },
  }),
  defineTool({
    name: 'list_forecasts',
    description:
      "Lists the user's forecasts with their probabilities and outcomes, newest first. Pass `next` as `cursor` for more.",
    effect: 'read',
    input: forecastFilter.pick({ status: true, kind: true, symbol: true, q: true, limit: true, cursor: true }),
    run: (filter, { ownerId }) => listForecasts(backend.db, ownerId, filter),
  }),
  defineTool({
    name: 'get_forecast',
    description: 'Reads one forecast: its rule, every update with its reasoning, and the evidence that resolved it.',
    effect: 'read',
    input: idParams,
    run: ({ id }, { ownerId }) => findForecast(backend.db, ownerId, id),
  }),
];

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

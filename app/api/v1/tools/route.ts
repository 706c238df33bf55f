import { argumentsOf } from '@/lib/agent/tools/command';
import { route } from '@/lib/http/route';

/** Lists the agent's tools with their inputs. */
export const GET = route({}, async ({ runtime }) => ({
  items: [...(await runtime.tools()).values()].map((tool) => ({
    name: tool.name,
    description: tool.description,
    effect: tool.effect,
    callable: tool.callable,
    deferred: Boolean(tool.deferred),
    asksByDefault: Boolean(tool.asksByDefault),
    arguments: argumentsOf(tool),
    inputSchema: tool.definition.inputSchema,
  })),
  next: null,
}));

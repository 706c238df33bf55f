import { argumentsOf, isCommand } from '@/lib/agent/tools/command';
import { route } from '@/lib/http/route';

export const GET = route({ summary: "Lists the agent's tools with their inputs." }, async ({ runtime }) => ({
  items: [...(await runtime.tools()).values()].map((tool) => ({
    name: tool.name,
    description: tool.description,
    effect: tool.effect,
    callable: tool.callable,
    command: isCommand(tool),
    deferred: Boolean(tool.deferred),
    asksByDefault: Boolean(tool.asksByDefault),
    arguments: argumentsOf(tool),
    inputSchema: tool.definition.inputSchema,
  })),
  next: null,
}));

import { argumentsOf } from '@/lib/agent/tools/command';
import { route } from '@/lib/http/route';

export const GET = route({}, ({ runtime }) => ({
  items: [...runtime.tools.values()].map((tool) => ({
    name: tool.name,
    description: tool.description,
    effect: tool.effect,
    arguments: argumentsOf(tool),
    inputSchema: tool.definition.inputSchema,
  })),
  next: null,
}));

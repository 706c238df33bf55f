import { ruleChange } from '@/lib/agent/guardrails/rules';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Lists the rules for tools, and the tools that each role can have.', role: 'admin' },
  async ({ runtime }) => {
    const toolsOf: Record<string, string[]> = {};
    for (const [name, role] of Object.entries(runtime.roles)) toolsOf[name] = [...(await role.tools({})).keys()];
    return { items: await runtime.rules.list(), next: null, toolsOf };
  },
);

export const PUT = route(
  { summary: 'Sets or removes a rule for a tool.', body: ruleChange, role: 'admin' },
  ({ runtime, user, body }) => runtime.rules.change(body, user.id),
);

import { ruleChange } from '@/lib/agent/guardrails/rules';
import { route } from '@/lib/http/route';

/** Lists the rules for tools, and the tools that each role can have. */
export const GET = route({ role: 'admin' }, async ({ runtime }) => {
  const toolsOf: Record<string, string[]> = {};
  for (const [name, role] of Object.entries(runtime.roles)) toolsOf[name] = [...(await role.tools({})).keys()];
  return { items: await runtime.rules.list(), next: null, toolsOf };
});

/** Sets or removes a rule for a tool. */
export const PUT = route({ body: ruleChange, role: 'admin' }, ({ runtime, user, body }) =>
  runtime.rules.change(body, user.id),
);

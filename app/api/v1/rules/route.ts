import { ruleChange } from '@/lib/agent/guardrails/rules';
import { route } from '@/lib/http/route';

/** Lists the rules for tools. */
export const GET = route({ role: 'admin' }, async ({ runtime }) => ({
  items: await runtime.rules.list(),
  next: null,
  roles: runtime.roles,
}));

/** Sets or removes a rule for a tool. */
export const PUT = route({ body: ruleChange, role: 'admin' }, ({ runtime, user, body }) =>
  runtime.rules.change(body, user.id),
);

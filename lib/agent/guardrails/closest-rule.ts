// The permissions page loads this too, so it imports only types.
import type { toolRules } from '@/db/schema/guardrails';

export type ToolRule = Omit<typeof toolRules.$inferSelect, 'ownerId'>;

export const matches = (pattern: string, name: string): boolean =>
  pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : pattern === name;

/** The closest match for the tool decides, and of two such the one that names the role. */
export function closestRule(rules: ToolRule[], role: string, tool: string): ToolRule | undefined {
  const closeness = (rule: ToolRule) => 2 * (rule.tool === tool ? 100 : rule.tool.length) + Number(rule.role === role);
  const fitting = rules.filter((rule) => matches(rule.role, role) && matches(rule.tool, tool));
  return fitting.sort((a, b) => closeness(b) - closeness(a))[0];
}

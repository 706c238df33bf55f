import { queryOptions, useMutation, useQueryClient } from '@tanstack/react-query';
import { api } from '@/components/api';
import type { ToolRule } from '@/lib/agent/guardrails/closest-rule';
import type { Tool } from '@/lib/agent/tools/tool';
import type { Page } from '@/lib/base/paging';

export type Rule = ToolRule['rule'];
export type ListedTool = Pick<Tool, 'name' | 'description' | 'effect' | 'asksByDefault'> & { roles: string[] };

export const RULES = ['allow', 'ask', 'deny'] as const;

export const permissionsQuery = queryOptions({
  queryKey: ['permissions'],
  async queryFn({ signal }) {
    const [{ items: rules, toolsOf }, { items: tools }] = await Promise.all([
      api<Page<ToolRule> & { toolsOf: Record<string, string[]> }>('/api/v1/rules', { signal }),
      api<Page<Omit<ListedTool, 'roles'>>>('/api/v1/tools', { signal }),
    ]);
    const rolesWith = (tool: string) => Object.keys(toolsOf).filter((role) => toolsOf[role]?.includes(tool));
    const listed = tools.map((tool) => ({ ...tool, roles: rolesWith(tool.name) }));
    // A role with no tools is offered only while a rule names it.
    const roles = new Set(['*', ...listed.flatMap((tool) => tool.roles), ...rules.map(({ role }) => role)]);
    return { rules, tools: listed, roles: [...roles] };
  },
});

/** A change is pending until the list shows it. A `rule` of null removes the rule. */
export function useRuleChange() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (json: Omit<ToolRule, 'rule'> & { rule: Rule | null }) => api('/api/v1/rules', { method: 'PUT', json }),
    onSuccess: () => client.invalidateQueries(permissionsQuery),
  });
}

import { queryOptions, useMutation, useQueryClient } from '@tanstack/react-query';
import { api } from '@/components/api';
import type { ToolRule } from '@/lib/agent/guardrails/closest-rule';
import type { Tool } from '@/lib/agent/tools/tool';
import type { Page } from '@/lib/paging';

export type Rule = ToolRule['rule'];
export type ListedTool = Pick<Tool, 'name' | 'description' | 'effect' | 'asksByDefault'>;

export const RULES = ['allow', 'ask', 'deny'] as const;

export const permissionsQuery = queryOptions({
  queryKey: ['permissions'],
  async queryFn({ signal }) {
    const [{ items: rules, roles }, { items: tools }] = await Promise.all([
      api<Page<ToolRule> & { roles: string[] }>('/api/v1/rules', { signal }),
      api<Page<ListedTool>>('/api/v1/tools', { signal }),
    ]);
    return { rules, tools, roles: [...new Set(['*', ...roles, ...rules.map(({ role }) => role)])] };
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

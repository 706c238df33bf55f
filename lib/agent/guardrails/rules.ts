import { and, asc, eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { toolRules } from '@/db/schema/guardrails';
import { rule } from '@/i18n/problem';
import { recordAudit } from '@/lib/log/audit';
import { closestRule, type ToolRule } from './closest-rule';

/** A `rule` of null removes the rule. */
export const ruleChange = z.strictObject({
  role: z.string().regex(/^(\*|[a-z]{1,30})$/, "must be a role's name or *"),
  tool: z.string().regex(/^(\*|[\w-]{1,64}\*?)$/, rule('not_tool_pattern')),
  rule: z.enum(['allow', 'ask', 'deny']).nullable(),
});

/** How long another process may go on under a rule that was changed. */
const FRESH_FOR_MS = 1000;

export const ruleFor = (rules: ToolRule[], role: string, tool: string) => closestRule(rules, role, tool)?.rule;

export function createRules(db: Database) {
  let known: { at: number; rules: ToolRule[] } | undefined;

  async function list(): Promise<ToolRule[]> {
    if (known && Date.now() - known.at < FRESH_FOR_MS) return known.rules;
    const { role, tool, rule } = toolRules;
    const rules = await db.select({ role, tool, rule }).from(toolRules).orderBy(asc(role), asc(tool));
    known = { at: Date.now(), rules };
    return rules;
  }

  async function change({ role, tool, rule }: z.output<typeof ruleChange>, ownerId: string) {
    await db.transaction(async () => {
      await db.delete(toolRules).where(and(eq(toolRules.role, role), eq(toolRules.tool, tool)));
      if (rule) await db.insert(toolRules).values({ role, tool, rule, ownerId });
      await recordAudit(db, { ownerId, by: 'person', action: 'rule.changed', target: tool, detail: { role, rule } });
    });
    known = undefined;
  }

  return { list, change };
}

export type Rules = ReturnType<typeof createRules>;

import { useTranslations } from 'next-intl';
import { useServerWords } from '@/components/server-words';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';
import type { ToolRule } from '@/lib/agent/guardrails/closest-rule';
import { RULES, useRuleChange } from './queries';

/** Sets the rule that names exactly this role and this tool or pattern. */
export function RuleSelect({ rules, role, tool }: { rules: ToolRule[]; role: string; tool: string }) {
  const t = useTranslations('permissions');
  const inWords = useServerWords();
  const { mutate, isPending, variables, error } = useRuleChange();
  const stored = rules.find((rule) => rule.role === role && rule.tool === tool);
  const shown = isPending ? variables : stored;
  return (
    <>
      <Select
        value={shown?.rule ?? 'none'}
        onValueChange={(value) => mutate({ role, tool, rule: RULES.find((rule) => rule === value) ?? null })}
      >
        <SelectTrigger
          aria-label={t('ruleFor', { tool })}
          className={shown?.rule ? 'w-26' : 'w-26 text-muted-foreground'}
        >
          <SelectValue />
        </SelectTrigger>
        <SelectContent>
          {(['none', ...RULES] as const).map((rule) => (
            <SelectItem key={rule} value={rule}>
              {t(`rules.${rule}`)}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
      {error && (
        <p role="alert" className="wrap-anywhere mt-1 w-26 text-destructive text-xs">
          {t('notSaved', { cause: inWords(error) })}
        </p>
      )}
    </>
  );
}

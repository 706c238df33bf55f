import { useTranslations } from 'next-intl';
import { type FormEvent, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { TitledSection } from '@/components/ui/titled-section';
import { matches, type ToolRule } from '@/lib/agent/guardrails/closest-rule';
import { type ListedTool, type Rule, useRuleChange } from './queries';
import { RuleSelect } from './rule-select';
import { useRoleName } from './use-role-name';

function AddPattern({ role }: { role: string }) {
  const t = useTranslations('permissions');
  const [tool, setTool] = useState('');
  const [rule, setRule] = useState<Rule>('ask');
  const { mutate, isPending, error } = useRuleChange();
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    mutate({ role, tool: tool.trim(), rule }, { onSuccess: () => setTool('') });
  }
  const options = { allow: { name: t('rules.allow') }, ask: { name: t('rules.ask') }, deny: { name: t('rules.deny') } };
  return (
    <form onSubmit={onSubmit} className="grid max-w-lg grid-cols-[1fr_6.5rem_auto] items-end gap-2">
      <TextField
        label={t('patterns.pattern')}
        placeholder="server__*"
        value={tool}
        onChange={({ target }) => setTool(target.value)}
      />
      <ChoiceField label={t('columns.rule')} value={rule} options={options} onChange={setRule} />
      <Button type="submit" variant="outline" disabled={isPending || !tool.trim()}>
        {t('patterns.add')}
      </Button>
      {error && <ErrorState error={error} className="col-span-full" />}
    </form>
  );
}

/** Every tool, each MCP server, and whatever else a rule names that has no row of its own. */
export function Patterns({ tools, rules, role }: { tools: ListedTool[]; rules: ToolRule[]; role: string }) {
  const t = useTranslations('permissions.patterns');
  const roleName = useRoleName();
  const names = tools.map(({ name }) => name);
  const servers = names.filter((name) => name.includes('__')).map((name) => name.replace(/__.*/, '__*'));
  const others = rules.map(({ tool }) => tool).filter((tool) => !names.includes(tool));
  return (
    <TitledSection title={t('title', { role: roleName(role) })} description={t('about')}>
      <ul className="divide-y rounded-lg border bg-card">
        {[...new Set(['*', ...servers, ...others])].map((pattern) => (
          <li key={pattern} className="flex items-center gap-3 px-3 py-2">
            <code className="wrap-anywhere font-medium text-xs">{pattern}</code>
            <span className="flex-1 text-muted-foreground text-xs">
              {t('matches', { count: names.filter((name) => matches(pattern, name)).length })}
            </span>
            <div>
              <RuleSelect key={role} rules={rules} role={role} tool={pattern} />
            </div>
          </li>
        ))}
      </ul>
      <AddPattern role={role} />
    </TitledSection>
  );
}

'use client';

import { useQuery } from '@tanstack/react-query';
import { useMessages, useTranslations } from 'next-intl';
import { parseAsString, useQueryStates } from 'nuqs';
import { type FormEvent, useState } from 'react';
import { useServerWords } from '@/components/server-words';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Choice } from '@/components/ui/choice';
import { EmptyState } from '@/components/ui/empty-state';
import { ErrorState } from '@/components/ui/error-state';
import { ChoiceField, TextField } from '@/components/ui/fields';
import { QueryStatus } from '@/components/ui/query-status';
import { Table, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table';
import { TitledSection } from '@/components/ui/titled-section';
import { closestRule, matches, type ToolRule } from '@/lib/agent/guardrails/closest-rule';
import { type ListedTool, permissionsQuery, RULES, type Rule, useRuleChange } from './queries';
import { useRoleName } from './use-role-name';

/** Sets the rule that names exactly this role and this tool or pattern. */
function RuleSelect({ rules, role, tool }: { rules: ToolRule[]; role: string; tool: string }) {
  const t = useTranslations('permissions');
  const inWords = useServerWords();
  const { mutate, isPending, variables, error } = useRuleChange();
  const stored = rules.find((rule) => rule.role === role && rule.tool === tool);
  const shown = isPending ? variables : stored;
  return (
    <>
      <Choice
        label={t('ruleFor', { tool })}
        value={shown?.rule ?? null}
        options={[null, ...RULES].map((rule) => [rule, t(`rules.${rule ?? 'none'}`)])}
        onChange={(rule) => mutate({ role, tool, rule })}
        className={shown?.rule ? 'w-26' : 'w-26 text-muted-foreground'}
      />
      {error && (
        <p role="alert" className="wrap-anywhere mt-1 w-26 text-destructive text-xs">
          {t('notSaved', { cause: inWords(error) })}
        </p>
      )}
    </>
  );
}

type Props = { rules: ToolRule[]; role: string };

const VARIANTS = { allow: 'success', ask: 'warning', deny: 'destructive' } as const;
const WIDE_ONLY = '@max-2xl:hidden whitespace-nowrap';

function Row({ tool, rules, role }: Props & { tool: ListedTool }) {
  const t = useTranslations('permissions');
  const roleName = useRoleName();
  const byDefault = tool.asksByDefault ? 'ask' : 'allow';
  const inForceFor = (someRole: string) => closestRule(rules, someRole, tool.name)?.rule ?? byDefault;
  const deciding = closestRule(rules, role, tool.name);
  const inForce = inForceFor(role);
  const exceptions = role === '*' ? tool.roles.filter((other) => inForceFor(other) !== inForce) : [];
  const notes = [
    deciding && deciding.tool !== tool.name && t('from', { source: deciding.tool }),
    deciding?.tool === tool.name && deciding.role !== role && t('from', { source: roleName('*') }),
    ...exceptions.map((other) => t('except', { role: roleName(other), rule: t(`rules.${inForceFor(other)}`) })),
  ];
  return (
    <TableRow>
      <TableCell className="w-full max-w-0 pl-0">
        <p className="wrap-anywhere font-medium font-mono text-xs">{tool.name}</p>
        <p title={tool.description} className="@max-2xl:hidden truncate text-muted-foreground text-xs">
          {tool.description}
        </p>
        <p className="@2xl:hidden text-muted-foreground text-xs">
          {t(`effects.${tool.effect}`)} · {t('byDefault', { rule: t(`rules.${byDefault}`) })}
        </p>
      </TableCell>
      <TableCell className={WIDE_ONLY}>{t(`effects.${tool.effect}`)}</TableCell>
      <TableCell className={WIDE_ONLY}>{t(`rules.${byDefault}`)}</TableCell>
      <TableCell className="@max-2xl:px-0">
        <RuleSelect key={role} rules={rules} role={role} tool={tool.name} />
      </TableCell>
      <TableCell className="@2xl:min-w-36 min-w-24 pr-0">
        <Badge variant={VARIANTS[inForce]}>{t(`rules.${inForce}`)}</Badge>
        <p className="wrap-anywhere text-muted-foreground text-xs">{notes.filter(Boolean).join(' · ')}</p>
      </TableCell>
    </TableRow>
  );
}

function ToolTable({ tools, ...props }: Props & { tools: ListedTool[] }) {
  const t = useTranslations('permissions.columns');
  return (
    <Table>
      <TableHeader>
        <TableHead className="pl-0">{t('tool')}</TableHead>
        <TableHead className={WIDE_ONLY}>{t('effect')}</TableHead>
        <TableHead className={WIDE_ONLY}>{t('default')}</TableHead>
        <TableHead className="@max-2xl:px-0">{t('rule')}</TableHead>
        <TableHead>{t('inForce')}</TableHead>
      </TableHeader>
      <tbody>
        {tools.map((tool) => (
          <Row key={tool.name} tool={tool} {...props} />
        ))}
      </tbody>
    </Table>
  );
}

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
function Patterns({ tools, rules, role }: { tools: ListedTool[]; rules: ToolRule[]; role: string }) {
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

const VIEW = { role: parseAsString.withDefault('*'), q: parseAsString.withDefault('') };

export function ToolRules() {
  const t = useTranslations('permissions');
  const roleName = useRoleName();
  const reach = new Map(Object.entries(useMessages().permissions.reach));
  const [view, setView] = useQueryStates(VIEW);
  const query = useQuery(permissionsQuery);
  if (query.error || !query.data) return <QueryStatus query={query} skeleton="h-80" />;

  const { rules, tools, roles } = query.data;
  const role = roles.includes(view.role) ? view.role : '*';
  const own = tools.filter((tool) => role === '*' || tool.roles.includes(role));
  const found = own.filter(({ name }) => name.toLowerCase().includes(view.q.trim().toLowerCase()));
  return (
    <>
      <TitledSection title={t('tools')} description={t('toolsHint')}>
        <div className="grid max-w-md grid-cols-2 gap-2">
          <ChoiceField
            label={t('role')}
            value={role}
            options={Object.fromEntries(roles.map((each) => [each, { name: roleName(each) }]))}
            onChange={(chosen) => setView({ role: chosen })}
          />
          <TextField
            type="search"
            label={t('find')}
            value={view.q}
            onChange={({ target }) => setView({ q: target.value })}
          />
        </div>
        {reach.has(role) && (
          <p className="text-muted-foreground">
            {reach.get(role)} {t('neverMore')}
          </p>
        )}
        {found.length ? (
          <ToolTable tools={found} rules={rules} role={role} />
        ) : (
          <EmptyState title={t(own.length ? 'noMatch' : 'noTools')} />
        )}
      </TitledSection>
      <Patterns tools={own} rules={rules} role={role} />
    </>
  );
}

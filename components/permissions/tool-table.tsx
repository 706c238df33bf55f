import { useTranslations } from 'next-intl';
import { Badge } from '@/components/ui/badge';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import { closestRule, type ToolRule } from '@/lib/agent/guardrails/closest-rule';
import type { ListedTool } from './queries';
import { RuleSelect } from './rule-select';
import { useRoleName } from './use-role-name';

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

export function ToolTable({ tools, ...props }: Props & { tools: ListedTool[] }) {
  const t = useTranslations('permissions.columns');
  return (
    <Table>
      <thead>
        <TableRow>
          <TableHead className="pl-0">{t('tool')}</TableHead>
          <TableHead className={WIDE_ONLY}>{t('effect')}</TableHead>
          <TableHead className={WIDE_ONLY}>{t('default')}</TableHead>
          <TableHead className="@max-2xl:px-0">{t('rule')}</TableHead>
          <TableHead>{t('inForce')}</TableHead>
        </TableRow>
      </thead>
      <tbody>
        {tools.map((tool) => (
          <Row key={tool.name} tool={tool} {...props} />
        ))}
      </tbody>
    </Table>
  );
}

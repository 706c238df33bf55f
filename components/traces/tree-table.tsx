import { Zap } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { useRoleName } from '@/components/permissions/use-role-name';
import { Badge } from '@/components/ui/badge';
import { Table, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table';
import type { TreeNode } from '@/lib/log/tree';
import { RunDuration } from './elapsed';
import { Status } from './status';
import { useFigures } from './use-figures';

const FIGURE = 'whitespace-nowrap py-1.5 pr-0 text-right text-xs';

/** A run that sent the work back has still completed, so its status does not show it. */
export function SentBack({ node: { verdict } }: { node: TreeNode }) {
  const t = useTranslations('chat.stage.state');
  if (!verdict || verdict === 'accepted') return null;
  return <Badge variant="warning">{t(verdict === 'failed' ? 'refuted' : verdict)}</Badge>;
}

export function CriticalMark() {
  const t = useTranslations('traces.tree');
  return (
    <span role="img" aria-label={t('critical')} title={t('critical')} className="text-warning">
      <Zap className="size-3.5 fill-current" />
    </span>
  );
}

/** The stages that all work on the goal are told apart by their role alone. */
export const taskOf = ({ role, key, title }: TreeNode): string =>
  role === 'explorer' || role === 'subagent' || key.startsWith('check-') ? title : '';

function Row({ node, level }: { node: TreeNode; level: number }) {
  const roleName = useRoleName();
  const { count, spent } = useFigures();
  const { id, role, status, critical, usage } = node;
  return (
    <TableRow className="relative">
      <TableCell className="w-full max-w-0 py-1.5 pr-0" style={{ paddingLeft: `${level}rem` }}>
        <div className="flex items-center gap-1.5">
          <Status status={status} labelClassName="sr-only" />
          <Link href={`/traces/${id}`} prefetch={false} className="truncate after:absolute after:inset-0">
            <span className="font-medium">{roleName(role)}</span>{' '}
            <span className="text-muted-foreground text-xs">{taskOf(node)}</span>
          </Link>
          {critical && <CriticalMark />}
          <SentBack node={node} />
        </div>
      </TableCell>
      <TableCell className={FIGURE}>
        <RunDuration run={node} />
      </TableCell>
      <TableCell className={FIGURE}>{count(usage.inputTokens + usage.outputTokens || null)}</TableCell>
      <TableCell className={FIGURE}>{spent(usage)}</TableCell>
    </TableRow>
  );
}

/** Runs in the order of their tree. Each one's figures cover those under it. */
export function TreeTable({ nodes }: { nodes: TreeNode[] }) {
  const t = useTranslations('traces');
  const [first] = nodes;
  if (!first) return null;
  return (
    <div className="space-y-1.5">
      <Table aria-label={t('tree.title')}>
        <TableHeader>
          <TableHead className="pl-0">{t('tree.title')}</TableHead>
          <TableHead className={FIGURE}>{t('field.duration')}</TableHead>
          <TableHead className={FIGURE}>{t('tree.tokens')}</TableHead>
          <TableHead className={FIGURE}>{t('field.cost')}</TableHead>
        </TableHeader>
        <tbody>
          {nodes.map((node) => (
            <Row key={node.id} node={node} level={node.depth - first.depth} />
          ))}
        </tbody>
      </Table>
      <p className="text-muted-foreground text-xs">{t('tree.note')}</p>
    </div>
  );
}

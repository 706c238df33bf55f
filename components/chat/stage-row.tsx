'use client';

import { ChevronRight, Hand, Undo2, X } from 'lucide-react';
import { useMessages, useTranslations } from 'next-intl';
import { type ReactNode, useState } from 'react';
import { useServerWords } from '@/components/server-words';
import { ChildResult } from '@/components/traces/child-detail';
import { RunDuration } from '@/components/traces/elapsed';
import { cn } from '@/components/ui/cn';
import { cut } from '@/lib/base/text';
import { type Stage, type StageState, stateOf } from '@/lib/chat/stages';
import type { TreeNode } from '@/lib/log/tree';
import { CALL_ICONS, InspectLink } from './call-detail';
import { useToolLabel } from './use-tool-label';

const SENT_BACK = <Undo2 className="text-warning" />;

export const STAGE_ICONS: Record<StageState, ReactNode> = {
  ahead: CALL_ICONS.waiting,
  queued: CALL_ICONS.background,
  running: CALL_ICONS.running,
  waiting: <Hand className="text-warning" />,
  completed: CALL_ICONS.ok,
  accepted: CALL_ICONS.ok,
  approved: CALL_ICONS.ok,
  cutShort: CALL_ICONS.interrupted,
  failed: CALL_ICONS.error,
  timeout: CALL_ICONS.error,
  refuted: <X className="text-destructive" />,
  replan: SENT_BACK,
  revised: SENT_BACK,
  rejected: CALL_ICONS.denied,
  superseded: CALL_ICONS.skipped,
  expired: CALL_ICONS.skipped,
  cancelled: CALL_ICONS.skipped,
  skipped: CALL_ICONS.skipped,
};

export function useStageName(): (role: string) => string {
  const names = new Map(Object.entries(useMessages().chat.stage.names));
  return (role) => names.get(role) ?? role;
}

type Props = { stage: Stage; tree: TreeNode[]; isOver: boolean };

/** One line on where it stands: what it is doing, what it waits for, or how it ended. */
function Progress({ stage, isOver }: Omit<Props, 'tree'>) {
  const t = useTranslations('chat.stage');
  const labelOf = useToolLabel();
  const inWords = useServerWords();
  const { node, task } = stage;
  const state = stateOf(stage, isOver);
  if (state === 'ahead' && task?.dependsOn.length) return t('after', { tasks: task.dependsOn.join(', ') });
  if (state === 'running' && node?.calling.length)
    return node.calling.map(({ name, gist }) => `${labelOf(name)} ${gist}`.trim()).join(', ');
  const words = node?.gist?.replace(/\*\*|`|^#+ /gm, '');
  return [t(`state.${state}`), node?.error ? inWords(node.error) : words].filter(Boolean).join(' · ');
}

export function StageRow({ stage, tree, isOver }: Props) {
  const t = useTranslations('chat.stage');
  const [open, setOpen] = useState(false);
  const { role, title = '', task, node } = stage;
  const name = useStageName()(role);
  const children = tree.filter(({ parentId }) => parentId === node?.id);
  return (
    <li data-stage={stage.key}>
      <div className="flex">
        <button
          type="button"
          disabled={!node}
          aria-expanded={node && open}
          onClick={() => setOpen(!open)}
          className="flex min-w-0 flex-1 items-center gap-2 rounded-lg py-1.5 pl-3 text-left -outline-offset-2"
        >
          {STAGE_ICONS[stateOf(stage, isOver)]}
          <span className={cn('min-w-0 flex-1', !title && 'flex items-baseline gap-2')}>
            <span className={cn('block truncate', !title && 'shrink-0')}>
              <span className={cn('font-medium', title && 'mr-1', task && '@max-sm:sr-only')}>{name}</span>{' '}
              {task && <span className="mx-0.5 font-mono text-muted-foreground text-xs">{task.id}</span>}{' '}
              {cut(title, 200)}
            </span>
            <span className="block truncate text-muted-foreground text-xs">
              <Progress stage={stage} isOver={isOver} />
            </span>
          </span>
          {node && (
            <>
              <span className="whitespace-nowrap text-muted-foreground text-xs">
                <span className="@max-sm:hidden">{t('steps', { count: node.steps })} · </span>
                <RunDuration run={node} />
              </span>
              <ChevronRight className={cn('size-3.5 text-muted-foreground', open && 'rotate-90')} />
            </>
          )}
        </button>
        {node && <InspectLink href={`/traces/${node.id}`} label={t('trace', { name })} />}
      </div>
      {open && node && (
        <div className="mr-3 mb-2 ml-9 space-y-2 rounded-md border bg-card p-3">
          {title && <p className="wrap-anywhere whitespace-pre-wrap text-muted-foreground text-xs">{title}</p>}
          <ChildResult node={node} />
        </div>
      )}
      {children.length > 0 && (
        <ul className="ml-5 border-l">
          {children.map((child) => (
            <StageRow key={child.id} stage={{ ...child, node: child }} tree={tree} isOver={isOver} />
          ))}
        </ul>
      )}
    </li>
  );
}

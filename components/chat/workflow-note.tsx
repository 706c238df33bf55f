'use client';

import { ListChecks } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { Call } from '@/lib/chat/calls';
import type { WorkflowPlace } from '@/lib/log/events';
import { spanHref } from './call-detail';
import { ToolCard } from './tool-card';

type Standing = Pick<WorkflowPlace, 'name' | 'status' | 'done'> & { steps: number; title?: string };

const isStanding = (output: unknown): output is Standing => output instanceof Object && 'done' in output;

/** A step heads the work that was done for it. A list or an error is an ordinary card. */
export function WorkflowNote({ runId, call }: { runId: string; call: Call }) {
  const t = useTranslations('chat.workflow');
  if (!isStanding(call.output)) return <ToolCard runId={runId} call={call} />;
  const { name, status, done, steps, title = '' } = call.output;
  return (
    <Link
      href={spanHref(runId, call.id)}
      prefetch={false}
      className="flex items-center gap-2 rounded text-muted-foreground text-xs after:h-px after:flex-1 after:bg-border hover:text-foreground"
    >
      <ListChecks className="size-3.5" />
      <span className="truncate">{t(status, { name, step: done + 1, steps, title })}</span>
    </Link>
  );
}

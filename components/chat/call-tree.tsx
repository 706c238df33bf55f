'use client';

import { useTranslations } from 'next-intl';
import { Fragment, useEffect } from 'react';
import { useTree } from '@/components/traces/use-tree';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import type { Call } from '@/lib/chat/calls';
import { researchStages, subagentStages } from '@/lib/chat/stages';
import { ResearchMap } from './research-map';
import { StageRow } from './stage-row';

/** The children of a `research` or `spawn_subagents` call, and those still to come. */
export function CallTree({ runId, call }: { runId: string; call: Call }) {
  const t = useTranslations('chat.stage');
  const { tree, error, refetch } = useTree(runId);
  const children = tree.filter(({ callId }) => callId === call.id);
  const hasEnded = call.status !== 'running' && call.status !== 'background';
  const isBehind = children.length < (call.children ?? 0) || (hasEnded && children.some((one) => !one.finishedAt));
  // The run's stream is ahead of the polling.
  useEffect(() => {
    if (isBehind) void refetch({ cancelRefetch: false });
  }, [isBehind, refetch]);

  if (error) return <ErrorState error={error} onRetry={refetch} className="m-3" />;
  if (!tree.length) return <Skeleton className="m-3 h-24" />;
  const isResearch = call.name === 'research';
  const stages = (isResearch ? researchStages : subagentStages)(call, children);
  const isOver = hasEnded && !isBehind;
  return (
    <div className="@container border-t">
      {isResearch && <ResearchMap stages={stages} isOver={isOver} />}
      <ul aria-label={t(isResearch ? 'ofResearch' : 'ofSubagents')} className="py-1">
        {stages.map((stage) => (
          <Fragment key={stage.key}>
            {stage.role === 'synthesizer' && stage.round !== 1 && (
              <li className="flex items-center gap-2 px-3 pt-1 text-muted-foreground text-xs after:h-px after:flex-1 after:bg-border">
                {t('round', { round: stage.round ?? 1 })}
              </li>
            )}
            <StageRow stage={stage} tree={tree} isOver={isOver} />
          </Fragment>
        ))}
      </ul>
    </div>
  );
}

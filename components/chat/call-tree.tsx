'use client';

import { useTranslations } from 'next-intl';
import { Fragment, useEffect } from 'react';
import { useTree } from '@/components/traces/queries';
import { cn } from '@/components/ui/cn';
import { ErrorState } from '@/components/ui/error-state';
import { Skeleton } from '@/components/ui/skeleton';
import type { Call } from '@/lib/chat/calls';
import { researchStages, type Stage, stateOf, subagentStages } from '@/lib/chat/stages';
import { STAGE_ICONS, StageRow, useStageName } from './stage-row';

const LANE_PX = 30;
/** Half of a stage's width, in columns. */
const HALF = 0.43;

type Placed = { stage: Stage; column: number; lane: number; from: Placed[] };

/** Each Explore task has a lane of its own, so no line runs through another task. Only the last round is drawn. */
function layOut(stages: Stage[]) {
  const lanes = stages.filter(({ role }) => role === 'explorer').length;
  const lastRound = stages.at(-1)?.round;
  const placed: Placed[] = [];
  for (const stage of stages.filter(({ round = lastRound }) => round === lastRound)) {
    const needed = placed.filter(({ stage: { task } }) => task && stage.task?.dependsOn.includes(task.id));
    const looseEnds = placed.filter((one) => !placed.some(({ from }) => from.includes(one)));
    const explores = stage.role === 'explorer';
    const ownSources = needed.length ? needed : placed.slice(0, 1);
    const from = explores ? ownSources : looseEnds;
    const column = Math.max(-1, ...from.map((source) => source.column)) + 1;
    placed.push({ stage, from, column, lane: explores ? placed.length - 1 : (lanes - 1) / 2 });
  }
  return { placed, lanes, columns: (placed.at(-1)?.column ?? 0) + 1 };
}

function lineOf(from: Placed, to: Placed): string {
  const bend = to.column - 0.5;
  return `M${from.column + HALF} ${from.lane}H${to.column - 1 + HALF}C${bend} ${from.lane} ${bend} ${to.lane} ${to.column - HALF} ${to.lane}`;
}

/** The shape of the research at a glance. The rows under it say the same in words. */
function ResearchMap({ stages, isOver }: { stages: Stage[]; isOver: boolean }) {
  const nameOf = useStageName();
  const { placed, lanes, columns } = layOut(stages);
  return (
    <div aria-hidden data-map className="@max-lg:hidden border-b px-1.5 py-2">
      <div className="relative" style={{ height: lanes * LANE_PX }}>
        <svg
          aria-hidden
          viewBox={`-0.5 -0.5 ${columns} ${lanes}`}
          preserveAspectRatio="none"
          className="absolute size-full fill-none stroke-muted-foreground/50"
        >
          <path
            vectorEffect="non-scaling-stroke"
            d={placed.flatMap((to) => to.from.map((from) => lineOf(from, to))).join('')}
          />
        </svg>
        {placed.map(({ stage, column, lane }) => {
          const state = stateOf(stage, isOver);
          return (
            <div
              key={stage.key}
              title={stage.title}
              className={cn(
                'absolute flex h-6 items-center gap-1 overflow-hidden rounded-md border bg-card px-1 text-xs [&_svg]:size-3',
                (state === 'ahead' || state === 'skipped') && 'border-dashed text-muted-foreground',
                state === 'running' && 'border-primary',
                state === 'waiting' && 'border-warning',
              )}
              style={{
                top: lane * LANE_PX + 3,
                left: `${((column + 0.5 - HALF) / columns) * 100}%`,
                width: `${((2 * HALF) / columns) * 100}%`,
              }}
            >
              {STAGE_ICONS[state]}
              <span className="truncate">{stage.task?.id ?? nameOf(stage.role)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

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

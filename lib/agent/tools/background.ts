import type { ToolOutcome } from '@/lib/log/events';
import { isOver, type OpenCall } from '../run-state';
import type { Scope } from '../scope';
import { lead, Pending, standBy } from '../subagents/tree';
import { abandoned } from './outcome';

/** The call's outcome if it comes within `ms`. If not, the call goes on and the run is told so. */
export async function orInBackground({ background }: Scope, callId: string, work: Promise<ToolOutcome>, ms: number) {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<ToolOutcome>((resolve) => {
    timer = setTimeout(resolve, ms, { status: 'background' });
  });
  const outcome = await Promise.race([work, late]).finally(() => clearTimeout(timer));
  if (outcome.status !== 'background') return outcome;
  const going: { done: Promise<void>; outcome?: ToolOutcome } = {
    done: work.then(
      (result) => {
        going.outcome = result;
      },
      () => {},
    ),
  };
  background.set(callId, going);
  return outcome;
}

async function outcomeSoFar(scope: Scope, call: OpenCall): Promise<ToolOutcome | Pending | undefined> {
  const tool = scope.tools.get(call.name);
  if (tool?.leads) return lead(scope, tool, call);
  const going = scope.background.get(call.id);
  return going ? going.outcome : abandoned(tool, true, 'skipped_by_restart');
}

/** Reports the background calls that have ended. With `drain`, it first waits for those that need this worker. */
export async function reportBackground(scope: Scope, drain = false): Promise<void> {
  const { run, log, background, signal } = scope;
  for (const call of [...run.background.values()]) {
    if (drain) await background.get(call.id)?.done;
    signal.throwIfAborted();
    const outcome = await outcomeSoFar(scope, call);
    if (!outcome || outcome instanceof Pending) continue;
    background.delete(call.id);
    log.append({ runId: run.id, type: 'tool.reported', data: { callId: call.id, name: call.name, ...outcome } });
  }
}

/** A hook. A model that has answered while a call is still going gets that result, and another step. */
export async function hearBackground(scope: Scope): Promise<void> {
  const { run } = scope;
  while (run.background.size && !run.wrapUp && (!isOver(run) || run.lastWord) && !run.superseded) {
    const { heard } = run.children;
    await reportBackground(scope, isOver(run));
    if (!isOver(run)) return;
    standBy(scope, heard);
  }
}

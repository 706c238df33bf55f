import type { ToolOutcome } from '@/lib/log/events';
import { isOver } from '../run-state';
import type { Scope } from '../scope';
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

/** Reports the background calls that have ended. With `all`, it first waits for the rest. */
export async function reportBackground(scope: Scope, all = false): Promise<void> {
  const { run, log, tools, background, signal } = scope;
  for (const [callId, name] of [...run.background]) {
    const going = background.get(callId);
    if (all) await going?.done;
    signal.throwIfAborted();
    const outcome = going ? going.outcome : abandoned(tools.get(name), true, 'the server restarted');
    if (!outcome) continue;
    background.delete(callId);
    log.append({ runId: run.id, type: 'tool.reported', data: { callId, name, ...outcome } });
  }
}

/** A hook. A model that has answered while a call is still going gets that result, and another step. */
export function hearBackground(scope: Scope): Promise<void> | undefined {
  const { run } = scope;
  if (!run.background.size || run.wrapUp || (isOver(run) && !run.lastWord)) return undefined;
  return reportBackground(scope, isOver(run));
}

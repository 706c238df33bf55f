import { isOver, type RunState } from './run-state';
import type { Scope } from './scope';
import { parseCommand } from './tools/command';

/** The queued messages that this run is to take in. A command, and any message beside a machine's run, waits its turn. */
export function steeringFor({ session, run, tools }: Scope): RunState[] {
  if (isOver(run) || run.wrapUp || run.request.schema || run.isCommand) return [];
  return [...session.runs.values()].filter(
    ({ id, request, cancel }) =>
      id !== run.id && request.steers && !cancel.signal.aborted && !parseCommand(request.message, tools),
  );
}

/** A hook. A message that comes too late for it is a turn of its own. */
export function takeSteering(scope: Scope): void {
  const { run, log } = scope;
  for (const { id, request } of steeringFor(scope)) {
    log.append({ runId: run.id, type: 'run.steered', data: { from: id, text: request.message } });
    log.append({ runId: id, type: 'run.finished', data: { status: 'completed', stopReason: 'steered' } });
  }
}

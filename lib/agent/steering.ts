import { isSameProvider, modelOf } from './models/privacy';
import { isOver, type RunState } from './run-state';
import type { Scope } from './scope';
import { parseCommand } from './tools/command';

/**
 * The queued messages that this run is to take in. A command, and any message beside a machine's run, waits its turn.
 * So does a message that moves the chat to another provider, with all that follow it.
 */
export function steeringFor(scope: Scope): RunState[] {
  const { session, run, tools } = scope;
  if (isOver(run) || run.wrapUp || run.request.schema || run.isCommand) return [];
  const queued = [...session.runs.values()].filter(({ id, cancel }) => id !== run.id && !cancel.signal.aborted);
  const moved = queued.findIndex(({ request }) => request.model && !isSameProvider(request.model, modelOf(scope)));
  return (moved < 0 ? queued : queued.slice(0, moved)).filter(
    ({ request }) => request.steers && !parseCommand(request.message, tools),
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

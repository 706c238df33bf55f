import { isOver } from './run-state';
import type { Scope } from './scope';

/** Takes in the messages that asked to steer. One that comes too late for that is a turn of its own. */
export function takeSteering({ session, run, log }: Scope): void {
  if (isOver(run) || run.wrapUp || run.outputOnly) return;
  for (const { id, request, cancel } of [...session.runs.values()]) {
    if (id === run.id || !request.steers || cancel.signal.aborted) continue;
    log.append({ runId: run.id, type: 'run.steered', data: { from: id, text: request.message } });
    log.append({ runId: id, type: 'run.finished', data: { status: 'completed', stopReason: 'steered' } });
  }
}

// What a run has spent, as a fold of its events.
import { chargeOf, type LogEvent, type RunRequest, tokensOf } from '@/lib/log/events';

export const nothingSpent = ({ inherits }: RunRequest) => ({
  steps: 0,
  tokens: 0,
  cost: 0,
  /** The tree's time at work, along its longest path. Waiting for a person or a worker is not in it. */
  ms: inherits?.clockMs ?? 0,
  lastEventAt: 0,
  /** Whether the run or a child has done work that a wrap-up would save. What a fork copied is not its own. */
  hasWorked: false,
});

/** No worker had the run in the time before such an event. */
const followsGap = ({ type, data }: LogEvent) =>
  type === 'run.resumed' || type === 'run.forked' || (type === 'model.failed' && data.error.code === 'interrupted');

export function foldSpent(spent: ReturnType<typeof nothingSpent>, event: LogEvent, wasAtWork: boolean): void {
  const at = Date.parse(event.at);
  const sleptMs = event.type === 'run.slept' ? event.data.ms : 0;
  if (wasAtWork && !followsGap(event)) spent.ms += Math.max(0, at - spent.lastEventAt - sleptMs);
  spent.lastEventAt = at;
  const charge = chargeOf(event);
  spent.tokens += charge ? tokensOf(charge) : 0;
  spent.cost += charge?.cost ?? 0;
  switch (event.type) {
    case 'model.responded':
      spent.steps++;
      spent.hasWorked = true;
      break;
    case 'child.finished':
      spent.hasWorked ||= event.data.end.status === 'done';
      spent.ms = Math.max(spent.ms, event.data.clockMs);
      break;
    case 'run.forked':
      spent.hasWorked = false;
      if (event.data.retry) spent.ms = 0;
      break;
  }
}

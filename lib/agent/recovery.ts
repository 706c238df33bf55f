// What the next worker needs to take a run over, as a fold of its events.
import type { LogEvent, ToolCall } from '@/lib/log/events';

export const noRecovery = () => ({
  /** Attempts at the coming step so far, and whether the last is still unanswered. */
  attempts: 0,
  awaitingModel: false,
  /** Crashes since the last finished step or call. */
  crashes: 0,
  /** Why no worker has the run, if that is on purpose. */
  away: undefined as 'pause' | 'wait' | undefined,
});

export function foldRecovery(state: ReturnType<typeof noRecovery>, event: LogEvent, call?: ToolCall): void {
  if (event.type.startsWith('model.')) state.awaitingModel = event.type === 'model.requested';
  switch (event.type) {
    case 'model.requested':
      state.attempts = event.data.attempt;
      break;
    case 'model.responded':
      state.attempts = 0;
      state.crashes = 0;
      break;
    case 'tool.finished':
      if (call) state.crashes = 0;
      break;
    case 'child.finished':
      state.crashes = 0;
      break;
    case 'run.paused':
    case 'run.forked':
      state.away = 'pause';
      break;
    case 'approval.requested':
    case 'run.waiting':
      state.away = 'wait';
      break;
    case 'run.resumed':
      state.away = undefined;
      if (event.data.after === 'crash') state.crashes++;
      break;
  }
}

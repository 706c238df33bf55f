import {
  callsOf,
  type EventOf,
  type LogEvent,
  type ModelReply,
  type RunRequest,
  type ToolCall,
} from '@/lib/log/events';
import { emptyHistory, extendHistory, type History } from './context/history';

export type RunState = {
  id: string;
  request: RunRequest;
  started: boolean;
  /** Fires when the log says that the run is to be cancelled. */
  cancel: AbortController;
  steps: number;
  /** Attempts at the coming step so far, and whether the last is still unanswered. */
  attempts: number;
  awaitingModel: boolean;
  /** Crashes since the last finished step or call. */
  crashes: number;
  paused: boolean;
  isCommand: boolean;
  wrapUp?: 'budget';
  /** Calls without a result, in the order they were made. */
  openCalls: Map<string, ToolCall & { started?: boolean }>;
  /** The reply that ends the run, once there is one. */
  lastWord?: ModelReply;
};

/** All that a worker knows of a session. It is a fold of the log, so a new worker knows the same. */
export type SessionState = {
  /** Unfinished runs, oldest first. Only the first can have started. */
  runs: Map<string, RunState>;
  configuration?: EventOf<'context.configured'>['data'];
  history: History;
};

export const emptySession = (): SessionState => ({ runs: new Map(), history: emptyHistory() });

function queued(id: string, request: RunRequest): RunState {
  const flags = { started: false, awaitingModel: false, paused: false, isCommand: false };
  return {
    id,
    request,
    ...flags,
    cancel: new AbortController(),
    steps: 0,
    attempts: 0,
    crashes: 0,
    openCalls: new Map(),
  };
}

export function applyEvent(session: SessionState, event: LogEvent): void {
  extendHistory(session.history, event);
  if (event.type === 'run.queued') session.runs.set(event.runId, queued(event.runId, event.data));
  if (event.type === 'run.finished') session.runs.delete(event.runId);
  if (event.type === 'context.configured') session.configuration = event.data;
  const run = session.runs.get(event.runId);
  if (run) advance(run, event);
}

function advance(run: RunState, event: LogEvent): void {
  if (event.type.startsWith('model.')) run.awaitingModel = event.type === 'model.requested';
  switch (event.type) {
    case 'run.started':
      run.started = true;
      break;
    case 'run.paused':
      run.paused = true;
      break;
    case 'run.resumed':
      run.paused = false;
      if (event.data.after === 'crash') run.crashes++;
      break;
    case 'cancel.requested':
      run.cancel.abort();
      break;
    case 'context.noted':
      run.wrapUp ??= event.data.wrapUp;
      break;
    case 'model.requested':
      run.attempts = event.data.attempt;
      break;
    case 'model.responded':
      Object.assign(run, { steps: run.steps + 1, attempts: 0, crashes: 0 });
      for (const call of callsOf(event.data.content)) run.openCalls.set(call.id, { ...call });
      if (!run.openCalls.size || run.wrapUp) run.lastWord = event.data;
      break;
    case 'engine.called':
      run.isCommand = true;
      run.openCalls.set(event.data.id, { ...event.data });
      break;
    case 'tool.started': {
      const call = run.openCalls.get(event.data.callId);
      if (call) call.started = true;
      break;
    }
    case 'tool.finished':
      run.crashes = 0;
      run.openCalls.delete(event.data.callId);
      break;
  }
}

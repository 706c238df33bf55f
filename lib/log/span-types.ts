import type { Ending, LogEvent, ModelReply, RunError, ToolCall, ToolOutcome } from './events';

type Timed = {
  id: string;
  parentId: string | null;
  /** Milliseconds since 1970. `end` is null while the span is open. */
  start: number;
  end: number | null;
  /** The events that made the span. */
  events: LogEvent[];
};

export type RunSpan = Timed & { kind: 'run'; status: 'queued' | 'running' | Ending['status'] };

/** One attempt at a step. `request` counts the run's attempts from 1, as `rebuildRequest` does. */
export type ModelSpan = Timed & {
  kind: 'model';
  status: 'running' | 'ok' | 'error' | 'stopped' | 'interrupted';
  request: number;
  step: number;
  attempt: number;
  /** Unset when the run went on with the model that an earlier run of its session had. */
  model?: string;
  text: string;
  reasoning: string;
  reply?: ModelReply;
  error?: RunError;
};

/** Its id is the call's. Its parent is the attempt that made the call, or the run where the engine did. */
export type ToolSpan = Timed & {
  kind: 'tool';
  status: 'pending' | 'running' | ToolOutcome['status'];
  call: ToolCall;
  started: boolean;
  /** The server stopped during the call, so its time includes the outage. */
  resumed: boolean;
  outcome?: ToolOutcome;
};

/** Time in which nothing worked on the run. A crash leaves no event, so it counts from the last sign of life. */
export type WaitSpan = Timed & { kind: 'wait'; reason: 'queue' | 'retry' | 'pause' | 'crash'; plannedMs?: number };

/** A moment: the person pressed stop, or the engine told the model something. */
type MarkSpan = Timed & { kind: 'mark'; reason: 'cancel' | 'note'; text?: string };

export type Span = RunSpan | ModelSpan | ToolSpan | WaitSpan | MarkSpan;

export const RUN_SPAN = 'run';

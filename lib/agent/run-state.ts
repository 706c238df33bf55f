import type { JSONValue } from '@ai-sdk/provider';
import {
  callsOf,
  chargeOf,
  type EventOf,
  type LogEvent,
  type ModelReply,
  type RunRequest,
  type ToolCall,
  textOf,
  tokensOf,
} from '@/lib/log/events';

export const SUBMIT_OUTPUT = 'submit_output';

export type OpenCall = ToolCall & { started?: boolean; decision?: EventOf<'approval.decided'>['data'] };

const STEPS_REMEMBERED = 12;

export function queuedRun(id: string, request: RunRequest) {
  return {
    id,
    request,
    /** Fires when the log says that the run is to be cancelled. */
    cancel: new AbortController(),
    started: false,
    /** The user's message, and any that steered the run since. */
    asked: [] as { seq: number; text: string }[],
    isCommand: false,
    /** `ms` is time at work. Waiting for a person, or for a worker after a crash, is not in it. */
    spent: { steps: 0, tokens: 0, cost: 0, ms: 0 },
    lastEventAt: 0,
    /** Attempts at the coming step so far, and whether the last is still unanswered. */
    attempts: 0,
    awaitingModel: false,
    /** Crashes since the last finished step or call. */
    crashes: 0,
    /** Why no worker has the run, if that is on purpose. */
    away: undefined as 'pause' | 'wait' | undefined,
    pendingApproval: undefined as string | undefined,
    superseded: false,
    /** Calls without a result, in the order they were made. */
    openCalls: new Map<string, OpenCall>(),
    /** The names of the calls that went on in the background and have not reported, by id. */
    background: new Map<string, string>(),
    /** The calls of the last few steps. */
    recentCalls: [] as ToolCall[][],
    wrapUp: undefined as 'budget' | 'stalled' | undefined,
    /** The model went on calling tools when told to wrap up, so it is asked once more with none in sight. */
    toolsHidden: false,
    /** The reply that ends the run, unless something more reaches the model. */
    lastWord: undefined as ModelReply | undefined,
    /** For a run with a schema: its value, the tries at one, and whether it may still do anything else. */
    output: undefined as { value: JSONValue } | undefined,
    outputTries: 0,
    outputOnly: false,
  };
}

export type RunState = ReturnType<typeof queuedRun>;

function count(run: RunState, event: LogEvent) {
  const at = Date.parse(event.at);
  const cutOff = event.type === 'model.failed' && event.data.error.code === 'interrupted';
  if (run.started && !run.away && event.type !== 'run.resumed' && !cutOff) run.spent.ms += at - run.lastEventAt;
  run.lastEventAt = at;
  const charge = chargeOf(event);
  run.spent.tokens += charge ? tokensOf(charge) : 0;
  run.spent.cost += charge?.cost ?? 0;
}

function takeReply(run: RunState, reply: ModelReply) {
  const calls = callsOf(reply.content);
  Object.assign(run, { attempts: 0, crashes: 0, recentCalls: [...run.recentCalls, calls].slice(-STEPS_REMEMBERED) });
  run.spent.steps++;
  for (const call of calls) run.openCalls.set(call.id, { ...call });
  const wrapsUp = run.wrapUp && !run.outputOnly;
  if (wrapsUp && !run.toolsHidden && !textOf(reply.content).trim()) run.toolsHidden = true;
  else if (wrapsUp || !calls.length) run.lastWord = reply;
  if (run.outputOnly || calls.some(({ name }) => name === SUBMIT_OUTPUT)) run.outputTries++;
}

function takeNote(run: RunState, { about }: EventOf<'context.noted'>['data']) {
  if (about === 'saving') return;
  if (about !== 'output') run.wrapUp = about;
  run.outputOnly = Boolean(run.request.schema);
  run.lastWord = undefined;
}

export function advanceRun(run: RunState, event: LogEvent): void {
  count(run, event);
  if (event.type.startsWith('model.')) run.awaitingModel = event.type === 'model.requested';
  const call = 'callId' in event.data ? run.openCalls.get(event.data.callId ?? '') : undefined;
  switch (event.type) {
    case 'run.started':
      run.started = true;
      run.asked.push({ seq: event.seq, text: run.request.message });
      break;
    case 'run.steered':
      run.asked.push({ seq: event.seq, text: event.data.text });
      run.recentCalls = [];
      break;
    case 'workflow.changed':
      // A finished step is progress, however alike the calls that led to it.
      if (event.data.status === 'active' && event.data.done) run.recentCalls = run.recentCalls.slice(-1);
      break;
    case 'run.paused':
      run.away = 'pause';
      break;
    case 'run.resumed':
      run.away = undefined;
      if (event.data.after === 'crash') run.crashes++;
      break;
    case 'cancel.requested':
      run.cancel.abort();
      break;
    case 'approval.requested':
      run.away = 'wait';
      run.pendingApproval = event.data.id;
      break;
    case 'approval.decided':
      run.pendingApproval = undefined;
      run.superseded = event.data.status === 'superseded';
      if (call) call.decision = event.data;
      break;
    case 'context.noted':
      takeNote(run, event.data);
      break;
    case 'output.submitted':
      run.output = event.data;
      break;
    case 'model.requested':
      run.attempts = event.data.attempt;
      break;
    case 'model.responded':
      takeReply(run, event.data);
      break;
    case 'engine.called':
      run.isCommand = true;
      run.openCalls.set(event.data.id, { ...event.data });
      break;
    case 'tool.started':
      if (call) call.started = true;
      break;
    case 'tool.finished':
      if (call) run.crashes = 0;
      run.openCalls.delete(event.data.callId);
      if (event.data.status === 'background') run.background.set(event.data.callId, event.data.name);
      break;
    case 'tool.reported':
      run.background.delete(event.data.callId);
      if (!run.wrapUp) run.lastWord = undefined;
      break;
  }
}

/** No further step is due. */
export const isOver = (run: RunState): boolean => Boolean(run.lastWord || run.output || run.superseded);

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
import type { ChildEnd } from '@/lib/log/tree-events';

export const SUBMIT_OUTPUT = 'submit_output';

type Decision = EventOf<'approval.decided'>['data'];

export type OpenCall = ToolCall & {
  started?: boolean;
  /** Whether it may run at all. */
  decision?: Decision;
  /** What the person said to each plan that it put to them. */
  plans?: Decision[];
  /** The types of the events that it records only once. */
  recorded?: string[];
};

export const childKey = (callId: string | null, key: string): string => `${callId}/${key}`;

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
    route: undefined as EventOf<'route.decided'>['data'] | undefined,
    /** `ms` is the tree's time at work, along its longest path. Waiting for a person or a worker is not in it. */
    spent: { steps: 0, tokens: 0, cost: 0, ms: request.inherits?.clockMs ?? 0 },
    /** Whether it or a child has done work that a wrap-up would save. What a fork copied is not its own. */
    hasWorked: false,
    lastEventAt: 0,
    /** Attempts at the coming step so far, and whether the last is still unanswered. */
    attempts: 0,
    awaitingModel: false,
    /** Crashes since the last finished step or call. */
    crashes: 0,
    /** Why no worker has the run, if that is on purpose. */
    away: undefined as 'pause' | 'wait' | undefined,
    pendingApproval: undefined as string | undefined,
    /** How many plans have been put to the person, and whether they approved the last. */
    revision: 0,
    planApproved: false,
    superseded: false,
    /** By `childKey`. */
    children: new Map<string, { id: string; sessionId: string; end?: ChildEnd }>(),
    /** How many of them have reported, and whether the run can do nothing until the next does. */
    heard: 0,
    awaitsChild: false,
    /** Calls without a result, in the order they were made. */
    openCalls: new Map<string, OpenCall>(),
    /** The calls that went on in the background and have not reported, by id. */
    background: new Map<string, OpenCall>(),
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
    outputOnly: Boolean(request.schema) && request.tools?.length === 0,
  };
}

export type RunState = ReturnType<typeof queuedRun>;

function count(run: RunState, event: LogEvent) {
  const at = Date.parse(event.at);
  const cutOff = event.type === 'model.failed' && event.data.error.code === 'interrupted';
  if (run.started && !run.away && !['run.resumed', 'run.forked'].includes(event.type) && !cutOff)
    run.spent.ms += Math.max(0, at - run.lastEventAt - (event.type === 'run.slept' ? event.data.ms : 0));
  run.lastEventAt = at;
  const charge = chargeOf(event);
  run.spent.tokens += charge ? tokensOf(charge) : 0;
  run.spent.cost += charge?.cost ?? 0;
}

function takeReply(run: RunState, reply: ModelReply) {
  const calls = callsOf(reply.content);
  Object.assign(run, { attempts: 0, crashes: 0, recentCalls: [...run.recentCalls, calls].slice(-STEPS_REMEMBERED) });
  run.spent.steps++;
  run.hasWorked = true;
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

function takeDecision(run: RunState, call: OpenCall | undefined, decision: Decision) {
  run.pendingApproval = undefined;
  if (call?.plans) {
    call.plans.push(decision);
    run.planApproved = decision.status === 'approved';
    return;
  }
  run.superseded = decision.status === 'superseded';
  if (call) call.decision = decision;
}

function takeReport(run: RunState, { id, end, clockMs }: EventOf<'child.finished'>['data']) {
  for (const child of run.children.values()) if (child.id === id) child.end = end;
  Object.assign(run, { heard: run.heard + 1, awaitsChild: false, crashes: 0 });
  run.hasWorked ||= end.status === 'done';
  run.spent.ms = Math.max(run.spent.ms, clockMs);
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
    case 'run.forked':
      // A call that still waits for the original's children starts its own.
      for (const [key, { end }] of run.children) if (!end || !event.data.retry) run.children.delete(key);
      if (event.data.retry) run.spent.ms = 0;
      Object.assign(run, { away: 'pause', hasWorked: false, awaitsChild: false });
      break;
    case 'run.resumed':
      Object.assign(run, { away: undefined, awaitsChild: false });
      if (event.data.after === 'crash') run.crashes++;
      break;
    case 'cancel.requested':
      run.cancel.abort();
      break;
    case 'approval.requested':
      run.away = 'wait';
      run.pendingApproval = event.data.id;
      if (!call || !event.data.plan) break;
      call.plans ??= [];
      run.revision = event.data.revision;
      break;
    case 'approval.decided':
      takeDecision(run, call, event.data);
      break;
    case 'route.decided':
      run.route = event.data;
      break;
    case 'run.waiting':
      Object.assign(run, { away: 'wait', awaitsChild: true });
      break;
    case 'child.started':
      run.children.set(childKey(event.data.callId, event.data.key), { ...event.data });
      break;
    case 'child.finished':
      takeReport(run, event.data);
      break;
    case 'child.answered':
      run.superseded ||= event.data.status === 'superseded';
      break;
    case 'research.planned':
    case 'research.ended':
      if (call) call.recorded = [...(call.recorded ?? []), event.type];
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
      run.isCommand = !run.route;
      run.openCalls.set(event.data.id, { ...event.data });
      break;
    case 'tool.started':
      if (call) call.started = true;
      break;
    case 'tool.finished':
      if (call) run.crashes = 0;
      run.openCalls.delete(event.data.callId);
      if (call && event.data.status === 'background') run.background.set(call.id, call);
      // Only now, so that the next turn can read the plan and the findings that the person is writing about.
      run.superseded ||= call?.plans?.at(-1)?.status === 'superseded';
      break;
    case 'tool.reported':
      run.background.delete(event.data.callId);
      if (!run.wrapUp) run.lastWord = undefined;
      break;
  }
}

/** In plan mode nothing may change until a plan is approved, also not through a child. */
export const isReadOnly = ({ request, planApproved }: RunState): boolean =>
  request.inherits?.readOnly || (request.mode === 'plan' && !planApproved);

/** No further step is due. */
export const isOver = (run: RunState): boolean => Boolean(run.lastWord || run.output || run.superseded);

import { callsOf, type Delta, type EventOf, type LiveEvent, type LogEvent, type ToolCall, textOf } from './events';
import { type ModelSpan, RUN_SPAN, type RunSpan, type Span, type ToolSpan, type WaitSpan } from './span-types';

/** What an attempt streamed is in the log only if it ended well, and a trace reads the same live and later. */
const NO_WORDS = { text: '', reasoning: '' };

/** The next worker writes this failure, not the one that was asking the model. */
const foundOnResuming = (event: LogEvent) => event.type === 'model.failed' && event.data.error.code === 'interrupted';

/**
 * Folds one run's events into spans, each after its parent. An event or a delta that comes again changes nothing. A
 * span that changes is a new object, and every other keeps its identity.
 */
export function traceFold() {
  const spans = new Map<string, Span>();
  let last: LogEvent | undefined;
  let now = 0;
  let lastAlive = 0;
  let requests = 0;
  let model: string | undefined;
  let waitId = '';

  const current = () => `request-${requests}`;
  const timed = (id: string) => ({ id, parentId: RUN_SPAN, start: now, end: null, events: last ? [last] : [] });
  const put = (span: Span) => spans.set(span.id, span);

  function change<Changed extends Span>(id: string, fields: (span: Changed) => Partial<Changed>) {
    const span = spans.get(id) as Changed | undefined;
    if (span && last) put({ ...span, ...fields(span), events: [...span.events, last] });
  }

  function endWait() {
    change(waitId, () => ({ end: now }));
    waitId = '';
  }

  function wait(reason: WaitSpan['reason'], fields?: Partial<WaitSpan>) {
    endWait();
    waitId = `${reason}-${last?.seq}`;
    put({ ...timed(waitId), kind: 'wait', reason, ...fields });
  }

  function expectCall(call: ToolCall, parentId: string) {
    put({ ...timed(call.id), parentId, kind: 'tool', status: 'pending', call, started: false, resumed: false });
  }

  const stillOpen = () => [...spans.values()].filter((span) => span.end === null);
  const interrupt = (id: string) => change<ModelSpan>(id, () => ({ status: 'interrupted', end: now, ...NO_WORDS }));

  function addModelEvent(event: LogEvent) {
    if (event.type === 'model.requested') {
      endWait();
      const { step, attempt } = event.data;
      const request = ++requests;
      put({ ...timed(current()), kind: 'model', status: 'running', request, step, attempt, model, ...NO_WORDS });
    } else if (event.type === 'model.responded') {
      const reply = event.data;
      const words = { text: textOf(reply.content), reasoning: textOf(reply.content, 'reasoning') };
      change<ModelSpan>(current(), () => ({ status: 'ok', end: now, reply, ...words }));
      for (const call of callsOf(reply.content)) expectCall(call, current());
    } else if (event.type === 'model.stopped') {
      change<ModelSpan>(current(), () => ({ status: 'stopped', end: now, ...NO_WORDS, text: event.data.text }));
    } else if (event.type === 'model.failed') {
      const { error, retryInMs } = event.data;
      const status = foundOnResuming(event) ? 'interrupted' : 'error';
      change<ModelSpan>(current(), ({ end }) => ({ status, end: end ?? now, error, ...NO_WORDS }));
      if (retryInMs) wait('retry', { plannedMs: retryInMs });
    }
  }

  function addToolEvent(event: LogEvent) {
    if (event.type === 'engine.called') expectCall(event.data, RUN_SPAN);
    if (event.type === 'tool.started') {
      change<ToolSpan>(event.data.callId, () => ({ status: 'running', started: true, start: now }));
    } else if (event.type === 'tool.finished') {
      const { callId, status } = event.data;
      change<ToolSpan>(callId, (span) => ({
        status,
        outcome: event.data,
        start: span.started ? span.start : now,
        end: now,
      }));
    }
  }

  function resume({ data }: EventOf<'run.resumed'>) {
    if (data.after === 'crash') wait('crash', { start: lastAlive, events: [] });
    endWait();
    for (const span of stillOpen()) {
      if (span.kind === 'tool' && span.started) change<ToolSpan>(span.id, () => ({ resumed: true }));
    }
  }

  function addRunEvent(event: LogEvent) {
    if (event.type === 'run.queued') {
      const start = Math.min(Date.parse(event.data.submittedAt), now);
      put({ ...timed(RUN_SPAN), parentId: null, start, kind: 'run', status: 'queued' });
      wait('queue', { start });
    } else if (event.type === 'run.started') {
      endWait();
      change<RunSpan>(RUN_SPAN, () => ({ status: 'running' }));
    } else if (event.type === 'context.configured') {
      model = event.data.model;
      change(RUN_SPAN, () => ({}));
    } else if (event.type === 'context.noted') {
      put({ ...timed(`note-${event.seq}`), end: now, kind: 'mark', reason: 'note', text: event.data.text });
    } else if (event.type === 'cancel.requested') {
      put({ ...timed(`cancel-${event.seq}`), end: now, kind: 'mark', reason: 'cancel' });
    } else if (event.type === 'run.paused') {
      if (spans.get(current())?.end === null) interrupt(current());
      wait('pause');
    } else if (event.type === 'run.resumed') {
      resume(event);
    } else if (event.type === 'run.finished') {
      endWait();
      change<RunSpan>(RUN_SPAN, () => ({ status: event.data.status, end: now }));
      for (const { id } of stillOpen()) interrupt(id);
    }
  }

  function addDelta({ type, data: { text, offset } }: Delta) {
    const span = spans.get(current());
    if (span?.kind !== 'model' || span.end !== null) return;
    const field = type === 'text.delta' ? 'text' : 'reasoning';
    const had = span[field];
    if (offset <= had.length) put({ ...span, [field]: had + text.slice(had.length - offset) });
  }

  function add(event: LiveEvent) {
    if (!('seq' in event)) return addDelta(event);
    if (last && event.seq <= last.seq) return;
    last = event;
    // Workers' clocks differ, and a span must not end before it starts.
    now = Math.max(now, Date.parse(event.at));
    addRunEvent(event);
    addModelEvent(event);
    addToolEvent(event);
    if (!foundOnResuming(event) && event.type !== 'cancel.requested') lastAlive = now;
  }

  return { add, spans: (): Span[] => [...spans.values()], lastSeq: () => last?.seq ?? 0 };
}

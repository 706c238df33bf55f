import type { InferUIMessageChunk, UIMessage } from 'ai';
import { type ContentPart, callsOf, type LiveEvent, type ToolCall, type ToolOutcome, textOf } from '@/lib/log/events';

export type Call = { name: string; input: unknown; ms?: number } & (
  | { status: 'waiting' | 'running' }
  | { status: 'ok'; output: unknown }
  | Exclude<ToolOutcome, { status: 'ok' }>
);

/** What the chat shows of one run. Its id is the run's. */
export type Answer = UIMessage<unknown, { call: Call; retry: { cause: string; inMs: number } }>;

export type Chunk = InferUIMessageChunk<Answer>;

type Kind = 'reasoning' | 'text';
const KINDS: Kind[] = ['reasoning', 'text'];

/**
 * Returns a function that turns each of a run's events, in order, into chunks of the `ai` UI message stream.
 * The answer that they build is the same with the deltas, as in a live run, and without them, as in the log.
 */
export function projectAnswer(): (event: LiveEvent) => Iterable<Chunk> {
  const calls = new Map<string, { name: string; input: unknown; startedAt?: number }>();
  /** How much the model call in progress has written. */
  let written: Partial<Record<Kind, number>> = {};

  function* write(kind: Kind, delta: string): Iterable<Chunk> {
    if (!delta) return;
    if (!written[kind]) yield { type: `${kind}-start`, id: kind };
    written[kind] = (written[kind] ?? 0) + delta.length;
    yield { type: `${kind}-delta`, id: kind, delta };
  }

  function* complete(content: ContentPart[]): Iterable<Chunk> {
    for (const kind of KINDS) {
      yield* write(kind, textOf(content, kind).slice(written[kind]));
      if (written[kind]) yield { type: `${kind}-end`, id: kind };
    }
    written = {};
  }

  function* dropAttempt(): Iterable<Chunk> {
    if (written.text || written.reasoning) yield { type: 'reset-step' };
    written = {};
  }

  function announce({ id, name, input, malformed }: ToolCall): Chunk {
    const call = { name, input: malformed ?? input };
    calls.set(id, call);
    return { type: 'data-call', id, data: { ...call, status: 'waiting' } };
  }

  return function* (event) {
    switch (event.type) {
      case 'reasoning.delta':
        return yield* write('reasoning', event.data.text);
      case 'text.delta':
        return yield* write('text', event.data.text);
      case 'model.requested':
        yield* dropAttempt();
        return yield { type: 'start-step' };
      case 'model.responded':
        yield* complete(event.data.content);
        return yield* callsOf(event.data.content).map(announce);
      case 'model.stopped':
        yield* dropAttempt();
        return yield* complete([{ type: 'text', text: event.data.text }]);
      case 'model.failed': {
        const { error, retryInMs } = event.data;
        yield* dropAttempt();
        if (retryInMs !== null) yield { type: 'data-retry', data: { cause: error.message, inMs: retryInMs } };
        return;
      }
      case 'engine.called':
        return yield announce(event.data);
      case 'tool.started': {
        const { callId, name } = event.data;
        const input = calls.get(callId)?.input;
        calls.set(callId, { name, input, startedAt: Date.parse(event.at) });
        return yield { type: 'data-call', id: callId, data: { name, input, status: 'running' } };
      }
      case 'tool.finished': {
        const { callId, ...outcome } = event.data;
        const { input, startedAt } = calls.get(callId) ?? {};
        const ms = startedAt && Date.parse(event.at) - startedAt;
        return yield { type: 'data-call', id: callId, data: { ...outcome, input, ms } };
      }
      case 'run.finished':
        yield* dropAttempt();
        return yield { type: 'finish', finishReason: 'stop' };
    }
  };
}

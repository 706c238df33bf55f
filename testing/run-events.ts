// Logs of one run in the shapes that the worker writes, for testing what is folded from them.
import fc from 'fast-check';
import type { LogEvent } from '@/lib/log/events';

/** An event's type, the milliseconds since the one before, and its data. */
export type Line = [type: LogEvent['type'], afterMs: number, data?: object];

export const EPOCH = Date.parse('2026-03-02T10:00:00Z');

export const STARTED: Line[] = [
  ['run.queued', 5, { message: 'Why?', submittedAt: new Date(EPOCH).toISOString() }],
  ['run.started', 5],
];

export function logOf(lines: Line[]): LogEvent[] {
  let at = EPOCH;
  return lines.map(([type, afterMs, data = {}], index) => {
    at += afterMs;
    return { seq: index + 1, runId: 'r', type, at: new Date(at).toISOString(), data } as LogEvent;
  });
}

export const callOf = (id: string) => ({ type: 'tool-call', id, name: 'quote', input: { symbol: id } });

export const replyOf = (text: string, callIds: string[] = [], fields = {}) => ({
  content: [{ type: 'text', text }, ...callIds.map(callOf)],
  finishReason: callIds.length ? 'tool-calls' : 'stop',
  usage: { inputTokens: 100, cachedTokens: null, cacheWriteTokens: null, outputTokens: 10, reasoningTokens: null },
  cost: 0.25,
  firstTokenMs: 20,
  ...fields,
});

export const INTERRUPTED = { error: { code: 'interrupted', message: 'The server stopped.' }, retryInMs: 0 };
export const BUSY = { error: { code: 'model_unavailable', message: 'Busy.' }, retryInMs: 500 };

const MISHAPS: Record<string, Line[]> = {
  retry: [['model.failed', 0, BUSY]],
  crash: [
    ['model.failed', 0, INTERRUPTED],
    ['run.resumed', 0, { after: 'crash' }],
  ],
  pause: [
    ['run.paused', 0],
    ['model.failed', 0, INTERRUPTED],
    ['run.resumed', 0, { after: 'pause' }],
  ],
};

const step = fc.record({
  mishaps: fc.array(fc.constantFrom(...Object.values(MISHAPS)), { maxLength: 2 }),
  text: fc.string({ unit: 'grapheme', maxLength: 12 }),
  cost: fc.constantFrom(null, 0, 0.25, 0.5),
  outcomes: fc.array(fc.constantFrom('ok', 'error', 'interrupted'), { maxLength: 3 }),
  crashInCalls: fc.boolean(),
});

/** Runs with retries, pauses and crashes, ended at any point, on clocks that may step back. */
export const anyRun = fc
  .tuple(fc.array(step, { maxLength: 5 }), fc.nat(10), fc.infiniteStream(fc.integer({ min: -50, max: 900 })))
  .map(([steps, unreached, gaps]) => {
    const lines = steps.flatMap(({ mishaps, text, cost, outcomes, crashInCalls }, index): Line[] => {
      const ids = outcomes.map((_, place) => `c${index}-${place}`);
      const asked = (attempt: number): Line => ['model.requested', 0, { step: index + 1, attempt }];
      return [
        ...mishaps.flatMap((mishap, failures) => [asked(failures + 1), ...mishap]),
        asked(mishaps.length + 1),
        ['model.responded', 0, replyOf(text, ids, { cost })],
        ...ids.map((callId): Line => ['tool.started', 0, { callId }]),
        ...(crashInCalls ? MISHAPS.crash.slice(1) : []),
        ...ids.map((callId, place): Line => ['tool.finished', 0, { callId, status: outcomes[place] }]).reverse(),
      ];
    });
    const reached = lines.slice(0, Math.max(lines.length - unreached, 0));
    const whole: Line[] = [...STARTED, ...reached, ['run.finished', 0, { status: 'cancelled' }]];
    return logOf(whole.map(([type, , data]) => [type, gaps.next().value, data]));
  });

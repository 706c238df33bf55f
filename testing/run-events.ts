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

const CRASH: Line = ['run.resumed', 0, { after: 'crash' }];

const MISHAPS: Line[][] = [
  [['model.failed', 0, BUSY]],
  [['model.failed', 0, INTERRUPTED], CRASH],
  [
    ['run.paused', 0],
    ['model.failed', 0, INTERRUPTED],
    ['run.resumed', 0, { after: 'pause' }],
  ],
  [
    ['model.failed', 0, { ...BUSY, retryInMs: 0 }],
    ['context.configured', 0, { model: 'custom/spare' }],
  ],
];

const SHRUNK = { before: 1, tokensBefore: 900, tokensAfter: 300 };

export const summaryOf = (cost: number | null) => ({
  ...SHRUNK,
  method: 'summary',
  text: 'In short.',
  call: { model: 'custom/small', usage: replyOf('').usage, cost, tookMs: 400 },
});

const BETWEEN_STEPS: Line[] = [
  ['context.compacted', 0, { ...SHRUNK, method: 'stubs' }],
  ['context.compacted', 0, { ...SHRUNK, method: 'window', text: '', error: BUSY.error }],
  ['context.compacted', 0, summaryOf(0.25)],
  ['context.compacted', 0, summaryOf(null)],
  ['context.layered', 0, { layer: 'memory', added: ['Holds bonds.'], removed: [] }],
  ['context.noted', 0, { about: 'saving', text: 'Save it.' }],
  ['context.marked', 0, { urls: [] }],
  ['run.steered', 0, { from: 'other', text: 'In euros.' }],
  ['tasks.updated', 0, { tasks: [] }],
  ['workflow.changed', 0, { callId: 'move', name: 'close', status: 'active', done: 0, titles: ['Read'] }],
  ['tools.loaded', 0, { names: ['quote'] }],
  ['output.submitted', 0, { value: 1 }],
];

export const asking = (callId: string, afterMs = 0): Line => [
  'approval.requested',
  afterMs,
  { id: `approval-of-${callId}`, callId, kind: 'tool', reason: 'rule', revision: 1 },
];

const ended = (callId: string, status: string, type: Line[0] = 'tool.finished'): Line => [type, 0, { callId, status }];

/** How a call may go: its events before its step's calls start, while they run, at its end, and a step later. */
type Course = Partial<Record<'before' | 'during' | 'end' | 'later', Line[]>>;

const COURSES: Record<string, (callId: string) => Course> = {
  plain: (callId) => ({ end: [ended(callId, 'ok')] }),
  failing: (callId) => ({ end: [ended(callId, 'error')] }),
  interrupted: (callId) => ({ end: [ended(callId, 'interrupted')] }),
  approved: (callId) => ({
    before: [
      asking(callId),
      ['approval.decided', 0, { callId, status: 'approved', note: null }],
      ['run.resumed', 0, { after: 'wait' }],
    ],
    end: [ended(callId, 'ok')],
  }),
  background: (callId) => ({
    end: [ended(callId, 'background')],
    later: [ended(callId, 'ok', 'tool.reported')],
  }),
  calling: (parentId) => ({
    during: [
      ['tool.started', 0, { callId: `${parentId}-ends`, parentId, input: {} }],
      ['tool.started', 0, { callId: `${parentId}-hangs`, parentId, input: {} }],
      ended(`${parentId}-ends`, 'ok'),
    ],
    end: [ended(parentId, 'ok')],
  }),
};

const step = fc.record({
  between: fc.subarray(BETWEEN_STEPS, { maxLength: 3 }),
  mishaps: fc.array(fc.constantFrom(...MISHAPS), { maxLength: 2 }),
  text: fc.string({ unit: 'grapheme', maxLength: 12 }),
  cost: fc.constantFrom(null, 0, 0.25, 0.5),
  courses: fc.array(fc.constantFrom(...Object.values(COURSES)), { maxLength: 3 }),
  crashInCalls: fc.boolean(),
});

/** Runs with every kind of event, ended at any point, on clocks that may step back. */
export const anyRun = fc
  .tuple(fc.array(step, { maxLength: 5 }), fc.nat(10), fc.infiniteStream(fc.integer({ min: -50, max: 900 })))
  .map(([steps, unreached, gaps]) => {
    let due: Line[] = [];
    const lines = steps.flatMap(({ between, mishaps, text, cost, courses, crashInCalls }, index): Line[] => {
      const ids = courses.map((_, place) => `c${index}-${place}`);
      const calls = courses.map((course, place) => course(ids[place]));
      const at = (moment: keyof Course) => calls.flatMap((call) => call[moment] ?? []);
      const asked = (attempt: number): Line => ['model.requested', 0, { step: index + 1, attempt }];
      const reports = due;
      due = at('later');
      return [
        ...between,
        ...mishaps.flatMap((mishap, failures) => [asked(failures + 1), ...mishap]),
        asked(mishaps.length + 1),
        ['model.responded', 0, replyOf(text, ids, { cost })],
        ...at('before'),
        ...ids.map((callId): Line => ['tool.started', 0, { callId }]),
        ...at('during'),
        ...(crashInCalls ? [CRASH] : []),
        ...at('end').reverse(),
        ...reports,
      ];
    });
    const reached = lines.slice(0, Math.max(lines.length - unreached, 0));
    const whole: Line[] = [...STARTED, ...reached, ['run.finished', 0, { status: 'cancelled' }]];
    return logOf(whole.map(([type, , data]) => [type, gaps.next().value, data]));
  });

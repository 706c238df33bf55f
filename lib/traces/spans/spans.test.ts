import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { textOf } from '@/lib/log/events';
import { runSummaries } from '@/lib/log/run-summary';
import {
  anyRun,
  asking,
  BUSY,
  callOf,
  EPOCH,
  INTERRUPTED,
  logOf,
  replyOf,
  STARTED,
  summaryOf,
} from '@/testing/run-events';
import { traceFold } from './spans';
import { totalsOf } from './totals';

function spansOf(events) {
  const fold = traceFold();
  for (const event of events) fold.add(event);
  return fold.spans();
}

const after = (...lines) => spansOf(logOf([...STARTED, ...lines]));

/** The spans after the run's own and the queue's, each as its name, status, start and end. */
const outline = (spans) =>
  spans.slice(2).map(({ id, reason, status, start, end }) => [reason ?? id, status, start - EPOCH, end && end - EPOCH]);

const asked = (afterMs, step = 1, attempt = 1) => ['model.requested', afterMs, { step, attempt }];
const delta = (text, offset, type = 'text.delta') => ({ runId: 'r', type, data: { text, offset } });

test('a run and its time in the queue begin when the message was accepted', () => {
  expect(after()).toMatchObject([
    { kind: 'run', status: 'running', start: EPOCH, end: null },
    { reason: 'queue', start: EPOCH, end: EPOCH + 10 },
  ]);
});

test('calls overlap, stand under the attempt that made them, and are pending until they start', () => {
  const spans = after(
    asked(0),
    ['model.responded', 90, replyOf('', ['a', 'b', 'c'])],
    ['tool.started', 1, { callId: 'a' }],
    ['tool.started', 0, { callId: 'b' }],
    ['tool.finished', 9, { callId: 'b', status: 'ok', output: 1 }],
  );
  expect(outline(spans)).toEqual([
    ['request-1', 'ok', 10, 100],
    ['a', 'running', 101, null],
    ['b', 'ok', 101, 110],
    ['c', 'pending', 100, null],
  ]);
  expect(spans.slice(3).map((span) => span.parentId)).toEqual(['request-1', 'request-1', 'request-1']);
});

test('each attempt has its own request, with the wait between them', () => {
  const spans = after(asked(0), ['model.failed', 10, BUSY], asked(500, 1, 2));
  expect(outline(spans)).toEqual([
    ['request-1', 'error', 10, 20],
    ['retry', undefined, 20, 520],
    ['request-2', 'running', 520, null],
  ]);
  expect(spans.at(-1)).toMatchObject({ request: 2, step: 1, attempt: 2 });
});

test('a pause ends the attempt, and lasts until the run resumes', () => {
  const resumed = [
    ['model.failed', 900, INTERRUPTED],
    ['run.resumed', 0, { after: 'pause' }],
  ];
  expect(outline(after(asked(0), ['run.paused', 40], ...resumed))).toEqual([
    ['request-1', 'interrupted', 10, 50],
    ['pause', undefined, 50, 950],
  ]);
});

test('a crash counts from the last event of the worker that died, not from those of the next', () => {
  const resumed = [
    ['cancel.requested', 900],
    ['model.failed', 1, INTERRUPTED],
    ['run.resumed', 1, { after: 'crash' }],
  ];
  expect(outline(after(asked(0), ...resumed))).toEqual([
    ['request-1', 'interrupted', 10, 911],
    ['cancel', undefined, 910, 910],
    ['crash', undefined, 10, 912],
  ]);
});

test("the engine's call belongs to the run, and says when an outage fell within it", () => {
  const spans = after(
    ['engine.called', 0, callOf('a')],
    ['tool.started', 0, { callId: 'a' }],
    ['run.resumed', 9, { after: 'crash' }],
  );
  expect(spans[2]).toMatchObject({ id: 'a', parentId: 'run', resumed: true });
});

test('a call that never started takes no time', () => {
  const spans = after(
    asked(0),
    ['model.responded', 0, replyOf('', ['a'])],
    ['tool.finished', 70, { callId: 'a', status: 'skipped' }],
  );
  expect(spans.at(-1)).toMatchObject({ status: 'skipped', started: false, start: EPOCH + 80, end: EPOCH + 80 });
});

test('a wait for a person stands under its call, and the run waits with it', () => {
  const waiting = [asked(0), ['model.responded', 0, replyOf('', ['a', 'b'])], asking('a', 5)];
  expect(after(...waiting).map(({ status }) => status)).toEqual([
    'waiting',
    undefined,
    'ok',
    'waiting',
    undefined,
    'pending',
  ]);
  const refused = ['approval.decided', 9000, { callId: 'a', status: 'rejected', note: 'No.' }];
  expect(after(...waiting, refused)[4]).toMatchObject({
    parentId: 'a',
    end: EPOCH + 9015,
    decision: { status: 'rejected', note: 'No.' },
  });
  expect(after(...waiting, ['run.resumed', 1, { after: 'wait' }])[4].decision.status).toBe('cancelled');
});

test('inner calls follow the call that made them, and one that a crash cut off ends there', () => {
  const spans = after(
    asked(0),
    ['model.responded', 0, replyOf('', ['a', 'b'])],
    ['tool.started', 0, { callId: 'a' }],
    ['tool.started', 5, { callId: 'inner', name: 'quote', parentId: 'a', input: {} }],
    ['run.resumed', 900, { after: 'crash' }],
  );
  expect(spans.slice(3, 6)).toMatchObject([
    { id: 'a', depth: 2, status: 'running' },
    { id: 'inner', depth: 3, status: 'interrupted', end: EPOCH + 15 },
    { id: 'b', depth: 2 },
  ]);
});

test('a call in the background stays open until it reports', () => {
  const going = [
    ['engine.called', 0, callOf('a')],
    ['tool.started', 0, { callId: 'a' }],
    ['tool.finished', 10, { callId: 'a', status: 'background' }],
  ];
  expect(outline(after(...going))).toEqual([['a', 'background', 10, null]]);
  expect(outline(after(...going, ['tool.reported', 80, { callId: 'a', status: 'ok' }]))).toEqual([
    ['a', 'ok', 10, 100],
  ]);
});

test('a summary lasts as long as its call, which is in the totals but is no step', () => {
  const spans = after(['context.compacted', 1000, summaryOf(0.5)]);
  expect(outline(spans)).toEqual([['compaction-3', undefined, 610, 1010]]);
  expect(totalsOf(spans)).toMatchObject({ steps: 0, modelCalls: 1, inputTokens: 100, cost: 0.5 });
});

test('a change of model is a fallback only straight after a failure', () => {
  const spare = ['context.configured', 0, { model: 'custom/spare' }];
  const marks = (...lines) => after(asked(0), ...lines, spare).filter(({ kind }) => kind === 'mark');
  expect(marks(['model.failed', 0, { ...BUSY, retryInMs: 0 }])).toMatchObject([
    { reason: 'fallback', text: 'custom/spare' },
  ]);
  expect(marks(['model.failed', 0, INTERRUPTED], ['run.resumed', 0, { after: 'crash' }])).toEqual([]);
});

test('a stop keeps the text so far', () => {
  expect(after(asked(0), ['model.stopped', 1, { text: 'So far' }]).at(-1)).toMatchObject({
    status: 'stopped',
    text: 'So far',
  });
});

test('deltas that overlap add each character once, and one past a gap adds none', () => {
  const deltas = [
    delta('ab', 0),
    delta('abcd', 0),
    delta('b', 1),
    delta('z', 9),
    delta('de', 3),
    delta('Hm', 0, 'reasoning.delta'),
  ];
  expect(spansOf([...logOf([...STARTED, asked(0)]), ...deltas]).at(-1)).toMatchObject({
    text: 'abcde',
    reasoning: 'Hm',
  });
});

test('totals tell what is unknown from what is zero', () => {
  const priced = (cost) => [asked(0), ['model.responded', 30, replyOf('', [], { cost })]];
  expect(totalsOf(after())).toMatchObject({ steps: 0, inputTokens: null, cost: null, firstTokenMs: null });
  expect(totalsOf(after(...priced(0)))).toMatchObject({ cost: 0, cachedTokens: null, firstTokenMs: 30 });
  expect(totalsOf(after(...priced(1), ...priced(null)))).toMatchObject({ cost: null, inputTokens: 200 });
});

describe('in any run', () => {
  const holds = (check) => () => fc.assert(fc.property(anyRun, fc.nat(), check), { seed: 7, numRuns: 200 });

  test(
    'every span ends, lies within the run and follows its parent',
    holds((events) => {
      const [run, ...spans] = spansOf(events);
      const seen = [run.id];
      for (const { id, parentId, start, end, status } of spans) {
        const times = [run.start, start, end, run.end];
        expect(times).toEqual(times.toSorted((a, b) => a - b));
        expect(['running', 'pending', 'waiting', 'background']).not.toContain(status);
        expect(seen).toContain(parentId);
        seen.push(id);
      }
    }),
  );

  test(
    'every event is in a span',
    holds((events) => {
      expect(new Set(spansOf(events).flatMap((span) => span.events))).toEqual(new Set(events));
    }),
  );

  test(
    'attempts are numbered as their requests are',
    holds((events) => {
      const requested = events.filter(({ type }) => type === 'model.requested');
      const attempts = spansOf(events).filter(({ kind }) => kind === 'model');
      expect(attempts.map(({ request }) => requested[request - 1])).toEqual(attempts.map((span) => span.events[0]));
      expect(attempts).toHaveLength(requested.length);
    }),
  );

  test(
    "the totals are those of the run's row",
    holds((events) => {
      const { steps, toolCalls, inputTokens, cost } = events.map(runSummaries().summarize).at(-1);
      expect(totalsOf(spansOf(events))).toMatchObject({ steps, toolCalls, ...(steps && { inputTokens, cost }) });
    }),
  );

  test(
    'a live stream that drops and starts over ends as the stored log does',
    holds((events, drop) => {
      const streamed = (event) => (event.type === 'model.responded' ? textOf(event.data.content) : 'Never kept');
      const live = events.flatMap((event) => [delta(streamed(event), 0), event]);
      expect(spansOf([...live.slice(0, drop % live.length), ...live])).toEqual(spansOf(events));
    }),
  );

  test(
    'spans that were handed out never change',
    holds((events, split) => {
      const fold = traceFold();
      for (const event of events.slice(0, split % events.length)) fold.add(event);
      const early = fold.spans();
      const copy = structuredClone(early);
      for (const event of events) fold.add(event);
      expect(early).toEqual(copy);
    }),
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collectAnswer } from './stream';

const event = (type, data = {}, second = 0) => ({
  runId: 'run',
  type,
  data,
  at: new Date(1e12 + second * 1000).toISOString(),
});
const requested = event('model.requested');
const delta = (text, kind = 'text') => event(`${kind}.delta`, { text });
const responded = (...content) => event('model.responded', { content });
const failed = (retryInMs) => event('model.failed', { error: { message: 'Overloaded.' }, retryInMs });
const finished = event('run.finished');
const call = (id) => ({ type: 'tool-call', id, name: 'quote', input: { symbol: id } });

async function partsOf(...events) {
  const { parts } = await collectAnswer('run', events);
  return parts.filter(({ type }) => type !== 'step-start');
}

test('a call keeps its place and its input while its state changes', async () => {
  const start = [requested, responded(call('a'), call('b'), call('c'))];
  const [a, b, c] = await partsOf(
    ...start,
    event('tool.started', { callId: 'b', name: 'quote' }, 1),
    event('tool.started', { callId: 'a', name: 'quote' }, 1),
    event('tool.finished', { callId: 'b', name: 'quote', status: 'error', error: 'Unknown.' }, 3),
  );
  expect(a.data).toEqual({ name: 'quote', input: { symbol: 'a' }, status: 'running' });
  expect(b.data).toEqual({ name: 'quote', input: { symbol: 'b' }, status: 'error', error: 'Unknown.', ms: 2000 });
  expect(c.data.status).toBe('waiting');
});

test('a failed attempt loses its text, and the retry is shown', async () => {
  expect(await partsOf(requested, delta('Wro'), failed(500), requested, delta('Ri'))).toMatchObject([
    { type: 'data-retry', data: { cause: 'Overloaded.', inMs: 500 } },
    { type: 'text', text: 'Ri', state: 'streaming' },
  ]);
});

test('an attempt that a crash cut short loses its text', async () => {
  const again = [event('run.resumed'), requested, responded({ type: 'text', text: 'Right' })];
  expect(await partsOf(requested, delta('Wro'), ...again)).toMatchObject([{ text: 'Right', state: 'done' }]);
});

test('a stopped answer keeps the text so far', async () => {
  const stopped = event('model.stopped', { text: 'So far' });
  expect(await partsOf(requested, delta('So'), stopped, finished)).toMatchObject([{ text: 'So far', state: 'done' }]);
});

test('an answer is the same live as from the log', async () => {
  const pieces = fc.array(fc.string({ minLength: 1, unit: 'grapheme' }), { maxLength: 3 });
  const attempt = fc.record({
    reasoning: pieces,
    text: pieces,
    heard: fc.nat(6),
    end: fc.constantFrom('responded', 'failed', 'stopped', 'crashed'),
  });
  function eventsOf({ reasoning, text, heard, end }, index) {
    const deltas = [...reasoning.map((piece) => delta(piece, 'reasoning')), ...text.map((piece) => delta(piece))];
    const content = [
      { type: 'reasoning', text: reasoning.join('') },
      { type: 'text', text: text.join('') },
    ];
    const endings = {
      responded: responded(...content, call(`call-${index}`)),
      failed: failed(500),
      stopped: event('model.stopped', { text: text.join('') }),
      crashed: event('run.resumed'),
    };
    return [requested, ...deltas.slice(0, heard), endings[end]];
  }
  const property = fc.asyncProperty(fc.array(attempt, { maxLength: 4 }), async (attempts) => {
    const live = [...attempts.flatMap(eventsOf), finished];
    const logged = live.filter(({ type }) => !type.endsWith('.delta'));
    expect(await partsOf(...live)).toEqual(await partsOf(...logged));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

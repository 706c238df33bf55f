import { describe, expect, test } from 'vitest';
import { openRuntime } from '@/lib/runtime';
import { deleteSession } from '@/lib/sessions/sessions';
import { atEnd, onServer } from '@/testing/database';
import { deferred, never, OWNER, testRuntime, typesOf } from '@/testing/runtime';
import { followRun } from './follow';

const { runtime, play, send, ask, find, eventsOf } = await testRuntime();
const listeners = [['in the same process', runtime]];
if (onServer) {
  const other = await openRuntime(runtime.settings);
  atEnd(() => other.close());
  listeners.push(['that shares only the database', other]);
}

async function* writing(...parts) {
  for (const part of parts) yield await part;
}
const textIn = (events) => events.map(({ type, data }) => (type === 'text.delta' ? data.text : '')).join('');

describe.each(listeners)('a listener %s', (_name, store) => {
  /** Listens to the end, or until `onEvent` says to leave. */
  async function listen(run, onEvent = (_seen) => false, after = 0) {
    const seen = [];
    for await (const event of followRun(store, await find(run), { after, signal: new AbortController().signal })) {
      seen.push(event);
      if ((await onEvent(seen)) === true) break;
    }
    return seen;
  }

  test('that joins mid-answer gets the text so far, however long, then the rest, once', async () => {
    const long = '茅台📈"\n'.repeat(5000);
    const rest = deferred();
    play({ reasoning: 'Hmm.', text: writing(long, rest.promise) });
    const run = await send('Stream.');
    await listen(run, (seen) => textIn(seen) === long);
    const seen = await listen(run, (sofar) => textIn(sofar) === long && rest.resolve(' End.'));
    expect(textIn(seen)).toBe(`${long} End.`);
    expect(seen.filter(({ type }) => type === 'reasoning.delta').map(({ data }) => data.text)).toEqual(['Hmm.']);
    expect(seen.filter((event) => 'seq' in event)).toEqual(await eventsOf(run));
  });

  test('sees each attempt start from nothing', async () => {
    play({ text: 'Lost', cut: true }, { text: 'Kept.' });
    const seen = await listen(await send('Retry.'));
    expect(textIn(seen.slice(typesOf(seen).lastIndexOf('model.requested')))).toBe('Kept.');
  });

  test('resumes after an event, also after the last', async () => {
    play({ text: 'Whole.' });
    const run = await ask('Resume.');
    const { seq } = (await eventsOf(run)).find(({ type }) => type === 'model.requested');
    expect(typesOf(await listen(run, undefined, seq))).toEqual(['text.delta', 'model.responded', 'run.finished']);
    expect(await listen(run, undefined, run.lastSeq)).toEqual([]);
  });

  test('is let go when the session is deleted', async () => {
    play({ text: writing('Doomed', never) });
    const run = await send('Delete.');
    const seen = await listen(run, (sofar) => textIn(sofar) && deleteSession(store, OWNER, run.sessionId));
    expect(typesOf(seen).at(-1)).toBe('text.delta');
  });
});

import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { fairShare } from './fair-share';

/** Each task is named for its user, by its first letter, and runs until it is ended. */
function pool(slots, spare?) {
  const inTurn = fairShare(slots, spare);
  const started = new Map();
  const add = (name, signal?) => inTurn(name[0], () => new Promise((end) => started.set(name, end)), signal);
  async function after(...ending) {
    await setImmediate();
    for (const name of ending) {
      started.get(name)();
      await setImmediate();
    }
    return [...started.keys()].join(' ');
  }
  return { add, after };
}

test('users take turns, however much one of them has queued', async () => {
  const { add, after } = pool(1);
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) add(name);
  expect(await after('a1', 'b1', 'c1', 'a2', 'b2')).toBe('a1 b1 c1 a2 b2 a3');
});

test('a user with nothing running takes a spare slot, and nobody else does', async () => {
  const { add, after } = pool(2, 1);
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) add(name);
  expect(await after()).toBe('a1 a2 b1');
  expect(await after('a1')).toBe('a1 a2 b1 c1');
});

test('a task that is stopped while it waits never starts', async () => {
  const { add, after } = pool(1);
  const stop = new AbortController();
  const [, stopped] = [add('a1'), add('b1', stop.signal), add('c1')];
  stop.abort(new Error('Stopped.'));
  await expect(stopped).rejects.toThrow('Stopped.');
  expect(await after('a1')).toBe('a1 c1');
});

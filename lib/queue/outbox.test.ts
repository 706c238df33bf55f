import { expect, test } from 'vitest';
import { outbox } from '@/db/schema/outbox';
import { OWNER, testRuntime } from '@/testing/runtime';
import { outboxJobs } from './outbox';

const { db } = await testRuntime();

test('the reader hears of a part that a crash cut off, also if the next attempt fails at once', async () => {
  const cutOff = { ownerId: OWNER, destination: 'test:1', text: 'One Two', attempts: 1, sentParts: 1, sending: true };
  await db.insert(outbox).values(cutOff);
  const sent = [];
  let isDown = true;
  const { run } = outboxJobs(db, {
    isPaused: async () => false,
    causeOf: ({ message }) => ({ message }),
    async open({ text }) {
      if (isDown) throw new Error('Down.');
      return { parts: text.split(' '), cutOffNotice: 'Missing', send: async (part) => sent.push(part) };
    },
  }).outbox;
  const { signal } = new AbortController();
  await expect(run(signal, 'test:1')).rejects.toThrow('Down.');
  isDown = false;
  await run(signal, 'test:1');
  expect(sent).toEqual(['Two', 'Missing']);
});

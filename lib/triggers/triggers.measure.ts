import { test } from 'vitest';
import { OWNER } from '@/testing/runtime';
import { inMinutes, testTriggers } from '@/testing/triggers';

const { db, api, add, duty, settled } = await testTriggers();

async function time(name, work, rounds = 9) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  console.log(`${name}: ${times.sort((a, b) => a - b)[rounds >> 1].toFixed(1)} ms`);
}

test('200 triggers with 100,000 occurrences', async () => {
  for (let count = 0; count < 200; count++) await add();
  await time('200 due triggers, from firing to the inbox', () => duty('fire', inMinutes(24 * 60)).then(settled), 1);
  await db.raw(
    `insert into occurrences (owner_id, trigger_id, name, cause, state, run_id, fired_at, posted_at, read_at)
     select $1, trigger_id, name, cause, state, run_id, at, at, at
     from occurrences, generate_series(now() - interval '499 days', now() - interval '1 day', '1 day') at`,
    [OWNER],
  );
  await db.raw('analyze');
  const [{ id }] = (await api('/triggers')).items;
  await time('The list', () => api('/triggers?limit=200'));
  await time('A page of history', () => api(`/triggers/${id}/occurrences`));
  await time('A page of the inbox', () => api('/inbox'));
}, 240_000);

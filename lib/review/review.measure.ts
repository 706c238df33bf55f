import { test } from 'vitest';
import { ADMIN, approved, ask, db, review, scored, skill } from '@/testing/review';
import { dueRounds } from './due';

const COUNT = 100_000;

const COPIES = `
  insert into runs (id, root_id, session_id, owner_id, role, origin, message, model, steps, tool_calls, first_seq, last_seq,
                    status, created_at, started_at, finished_at)
  select copy, copy, session_id, owner_id, role, origin, message, model, 2, 1, first_seq, last_seq, status, now(), now(), now()
  from runs, (select gen_random_uuid() as copy from generate_series(1, ${COUNT})) copies where id = $1`;

test('the slow loop, over a long history', { timeout: 600_000 }, async () => {
  await scored(COUNT / 2, { probability: 0.9, hits: 5 });
  const fact = await approved({ content: 'Quote the base rate.' });
  const method = await approved({ kind: 'skill', content: skill('Method.') });
  await scored(COUNT / 2, { probability: 0.9, hits: 8, memoryIds: [fact.applied.memoryId] });
  await db.raw(COPIES, [(await ask('Hello.')).id]);
  await db.raw('analyze');
  const reads = {
    "The timer's look": () => dueRounds(db),
    'The inbox': () => review.inbox.list(ADMIN, { limit: 50 }),
    "A fact's effect": () => review.inbox.effect(ADMIN, fact.id),
    "A skill's effect": () => review.inbox.effect(ADMIN, method.id),
  };
  for (const [name, read] of Object.entries(reads)) {
    const times = [];
    while (times.length < 5) {
      const start = performance.now();
      await read();
      times.push(performance.now() - start);
    }
    console.log(name, Math.round(times.sort((a, b) => a - b)[2]), 'ms');
  }
});

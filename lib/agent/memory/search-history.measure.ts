// Prints the figures in docs/memory.md. Run it with MEASURE=1.
import { expect, test } from 'vitest';
import { deriveAnew } from '@/lib/log/derived/derive';
import { addUser, testDatabase } from '@/testing/database';
import { searchHistory } from './search-history';

const RUNS = 100_000;

// 20 turns a session. The chance of word n falls as 1/n, as in real text.
const words = (count) =>
  `(select string_agg('w' || floor(30000 ^ random()), ' ') from generate_series(n, n + ${count - 1}))`;
const FILL = `
  with chats as (
    insert into sessions (id, thread_id, owner_id, title)
    select md5(n::text)::uuid, md5(n::text)::uuid, $1, 'Chat' from generate_series(0, ${RUNS / 20}) n)
  insert into runs (id, root_id, session_id, owner_id, role, origin, message, answer, created_at, finished_at)
  select gen_random_uuid(), gen_random_uuid(), md5((n / 20)::text)::uuid, $1, 'main', 'person',
         ${words(10)} || case n when 1 then ' 贵州茅台' else '' end, ${words(90)}, now() + n * interval '1 s', now()
  from generate_series(1, ${RUNS}) n`;

test(`a search among ${RUNS} runs`, { timeout: 1_800_000 }, async () => {
  const db = await testDatabase();
  const ownerId = await addUser(db);
  await db.raw('select setseed(0.5)');
  await db.raw(FILL, [ownerId]);
  const began = performance.now();
  await deriveAnew(db);
  const figures = { 'indexing a run': (performance.now() - began) / RUNS };
  await db.raw('vacuum (analyze)');

  for (const query of ['茅台', 'w1', 'w300', 'w20 w500 w9000', 'w200 w300', 'w1 w2 w3 w10 w50 w200 w1000 w20000']) {
    const times = [];
    for (let round = 0; round < 11; round++) {
      const start = performance.now();
      const { matches } = await searchHistory(db).run({ query }, { ownerId });
      times.push(performance.now() - start);
      expect(matches).toHaveLength(query === '茅台' ? 1 : 8);
    }
    figures[query] = times.sort((a, b) => a - b)[5];
  }
  console.log(`Milliseconds, ${db.kind}:`, figures);
});

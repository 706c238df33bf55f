// How long a backup and a restore take, and the longest that another query waits meanwhile.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { backUp, restore } from '@/testing/backups';
import { testRuntime } from '@/testing/runtime';

const EVENTS = 50_000;

const { runtime, db } = await testRuntime({ worker: false });

async function watched(name, work) {
  let [isDone, longestWait] = [false, 0];
  async function probe() {
    for (; !isDone; await sleep(10)) {
      const asked = performance.now();
      await db.raw('select from users');
      longestWait = Math.max(longestWait, performance.now() - asked);
    }
  }
  const [start, cpu, probing] = [performance.now(), process.cpuUsage(), probe()];
  const result = await work();
  isDone = true;
  await probing;
  const { user, system } = process.cpuUsage(cpu);
  const figures = { ms: performance.now() - start, cpuMs: (user + system) / 1000, longestWait };
  console.log(
    db.kind,
    name,
    JSON.stringify(figures, (_, value) => (value.toFixed ? Math.round(value) : value)),
  );
  return result;
}

test(`${EVENTS} events of 1 KB`, async () => {
  await db.raw(`
    insert into sessions (id, thread_id, owner_id, title)
    select md5(n::text)::uuid, md5(n::text)::uuid, 'owner', 'Chat' from generate_series(1, ${EVENTS / 50}) n;
    insert into events select id, seq, now(), id, 'tool.finished', json_build_object('output', repeat(md5(id::text || seq), 32))
    from sessions, generate_series(1, 50) seq`);
  await watched('idle', () => sleep(5000));
  const backup = await watched('backup', () => backUp(runtime));
  expect((await watched('restore', () => restore(runtime, backup))).rows).toBeGreaterThan(EVENTS);
}, 900_000);

import { expect, test, vi } from 'vitest';
import { atEnd, onServer } from '@/testing/database';
import { spawnCli } from '@/testing/product-process';
import { deferred, OWNER, testRuntime } from '@/testing/runtime';
import { DAILY } from '@/testing/triggers';
import { triggerInput } from './input';

const COUNT = 100;

test.runIf(onServer)(
  'two workers fire 100 due triggers exactly once each, though one is killed on the way',
  async () => {
    const { runtime, db, model, play } = await testRuntime({ worker: false });
    const count = async (rows) => (await db.raw(`select from ${rows}`)).rowCount;
    const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 20 });
    for (let index = 0; index < COUNT; index++) {
      await runtime.triggers.add(
        OWNER,
        triggerInput.parse({ ...DAILY, cron: '0 8 29 2 *', prompt: `Trigger ${index}` }),
      );
    }
    const { home, databaseUrl } = runtime.settings;
    const env = { FINBAYES_HOME: home, FINBAYES_MODEL: 'custom/scripted', FINBAYES_CUSTOM_BASE_URL: model.url };
    function startWorker(name) {
      const worker = spawnCli(['worker'], { ...env, DATABASE_URL: `${databaseUrl}?application_name=${name}` });
      atEnd(() => worker.stop('SIGKILL'));
      return worker;
    }
    const workers = { one: startWorker('one'), other: startWorker('other') };
    await Promise.all([workers.one.ready, workers.other.ready]);

    // Each firing is slowed at its last write, so the kill falls inside one, with its run already submitted.
    await db.raw(`
      create function slow() returns trigger language plpgsql as $$ begin perform pg_sleep(0.1); return new; end $$;
      create trigger slow before update of run_id on occurrences for each row execute function slow()`);
    const gate = deferred();
    play(() => gate.promise);
    await db.raw("update triggers set next_at = now() - interval '1 second'");
    await runtime.queue.send('triggers.fire');
    const doomed = await until(async () => {
      expect(model.requests.length).toBeGreaterThan(15);
      const { rows } = await db.raw(
        "select application_name as name from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'",
      );
      expect(rows).toHaveLength(1);
      return workers[rows[0].name];
    });
    await doomed.stop('SIGKILL');
    await db.raw('drop trigger slow on occurrences');
    // Its lease on the job is not waited out.
    await db.raw("update pgboss.job set heartbeat_on = 'epoch' where name = 'timers'");
    expect(await count('occurrences')).toBeLessThan(COUNT);
    gate.resolve({ text: 'Done.' });

    await until(async () => expect(await count('occurrences where posted_at is not null')).toBe(COUNT));
    const { rows } = await db.raw('select message, status from runs');
    expect(rows.map(({ message, status }) => `${message} ${status}`).sort()).toEqual(
      Array.from({ length: COUNT }, (_, index) => `Trigger ${index} completed`).sort(),
    );
    expect([await count('occurrences'), await count('triggers where next_at <= now()')]).toEqual([COUNT, 0]);
    expect(await count("events where type = 'run.resumed'")).toBeGreaterThan(0);
  },
  240_000,
);

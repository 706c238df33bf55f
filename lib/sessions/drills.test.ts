// The short form of `npm run bench -- drills`.
import { beforeAll, describe, expect, test } from 'vitest';
import { atEnd, onServer } from '@/testing/database';
import { runDrill } from '@/testing/drills/drill';
import { INVARIANTS, takeovers } from '@/testing/drills/invariants';
import { findPostgres } from '@/testing/programs.js';

const faults = {
  'kill a worker': 1,
  'stop a worker': 1,
  'freeze a worker': 1,
  'kill a web process': 1,
  'restart Postgres': 1,
  'crash Postgres': 1,
  "cut the model's streams": 2,
  "drop a process's LISTEN": 1,
  "drop the clients' streams": 1,
};

/** Adds a copy of an event to the end of its session, or `further` on. */
const again = (type, data = 'data', further = 0) => `
  insert into events (session_id, run_id, type, data, at, seq)
  select session_id, run_id, type, ${data}, at + interval '1 hour',
         (select max(seq) + 1 + ${further} from events own where session_id = events.session_id)
  from events where type = '${type}' limit 1`;

describe.runIf(onServer)('after faults of every kind under load', () => {
  let drill = {};
  beforeAll(async () => {
    drill = await runDrill(findPostgres(), { seed: 1, webs: 2, workers: 3, faults }, atEnd);
  }, 600_000);

  /** What `check` finds while the database is spoilt. */
  const spoilt = (change, check) =>
    drill.db
      .transaction(async () => {
        await drill.db.raw(change);
        return Promise.reject({ found: await check(drill.db, drill.seen) });
      })
      .catch((outcome) => outcome.found ?? Promise.reject(outcome));

  const named = (words) => Object.entries(INVARIANTS).find(([name]) => name.includes(words))[1];

  test.each(Object.keys(INVARIANTS))('%s', (name) => expect(drill.breaches[name]).toEqual([]));

  test.each([
    ['one ending', again('run.finished')],
    ['one ending', 'delete from sessions'],
    ['the right one', "update runs set answer = 'Another.'"],
    ['doubled or lost', 'delete from file_versions'],
    [
      'doubled or lost',
      'insert into forecast_updates (forecast_id, by, probability, at) select forecast_id, by, 1, at from forecast_updates',
    ],
    ['history is valid', again('tool.finished')],
    ['history is valid', again('run.started', 'data', 1)],
    ['each event once', "delete from sessions where id in (select session_id from runs where message like '%write')"],
    ['a rebuild', 'update runs set steps = 99'],
    ['a rebuild', `update rollups set tally = '{"total": {"runs": 1}}'`],
    ['left waiting', 'update sessions set job_id = id'],
  ])('the check "%s" can fail (%#)', async (words, change) => {
    expect(await spoilt(change, named(words))).not.toEqual([]);
  });

  test('a late takeover is seen', async () => {
    const late = await spoilt(again('run.started', `'{"after": "crash"}'::json`), takeovers);
    expect(Math.max(...late)).toBeGreaterThan(3000);
  });
});

// What must hold after a drill. Each check gives its breaches in words.
import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@/db/database';
import { catchUp } from '@/lib/log/derived/derive';
import { rebuildDerived } from '../rebuild';
import type { Sent } from './clients';
import type { Span } from './faults';
import { answerTo, taskIn } from './tasks';

/** What was seen from outside the database. */
export type Seen = { sent: Sent[]; wrongAnswers: string[]; deaths: string[]; outages: Span[]; names: string[] };

type Check = (db: Database, seen: Seen) => Promise<string[]>;

/** A query that finds breaches, each row with its `breach`. */
const breaches = async (db: Database, text: string, values?: unknown[]) =>
  (await db.raw<{ breach: string }>(text, values)).rows.map(({ breach }) => breach);

const kept = ({ sent }: Seen) => sent.filter(({ act }) => act !== 'delete');

const oneEnding: Check = async (db, seen) => [
  ...(await breaches(
    db,
    `select format('%s is accepted as %s and stored as %s', sent.name, sent.id, runs.id) as breach
     from unnest($1::text[], $2::uuid[]) as sent (name, id)
     full join (select * from runs where parent_id is null) runs using (id) where runs.id is null or sent.id is null`,
    [kept(seen).map(({ name }) => name), kept(seen).map(({ id }) => id)],
  )),
  ...(await breaches(
    db,
    `select format('%s has %s endings and is %s', message, count(*) filter (where type = 'run.finished'), status) as breach
     from runs left join events on run_id = runs.id group by runs.id
     having count(*) filter (where type = 'run.finished') <> 1 or max(seq) filter (where type = 'run.finished') < max(seq)`,
  )),
];

/** Only a person may stop a run, and only three crashes at one step may fail it. */
const rightEnding: Check = async (db, { sent }) => {
  const { rows } = await db.raw<{ message: string; rootId: string; ending: string; crashes: number; root: string }>(
    `select runs.message, runs.root_id as "rootId", root.status as root,
            coalesce(runs.answer, runs.error ->> 'code', runs.status) as ending,
            (select count(*)::int from events where session_id = runs.session_id and run_id = runs.id and data ->> 'after' = 'crash') as crashes
     from runs join runs root on root.id = runs.root_id`,
  );
  const stopped = new Set(sent.filter(({ act }) => act === 'cancel').map(({ id }) => id));
  const wrong = rows.filter(({ message, rootId, ending, crashes, root }) => {
    if (ending === 'cancelled') return !stopped.has(rootId) && root !== 'failed';
    return ending === 'crashed' ? crashes < 3 : ending !== answerTo(taskIn(message)?.name ?? '');
  });
  const failedCalls = `
    select format('a call failed: %s', data) as breach from events where type = 'tool.finished' and data ->> 'status' = 'error'`;
  return [...wrong.map(({ message, ending }) => `${message} ended: ${ending}`), ...(await breaches(db, failedCalls))];
};

/** Each task writes under a name of its own, so a second version or update is a write that was made twice. */
const writtenOnce: Check = (db) =>
  breaches(
    db,
    `with logged as (
       select run_id, data ->> 'name' as tool, count(*) as times from events
       where type = 'tool.finished' and data ->> 'status' = 'ok' and data ->> 'name' in ('write_file', 'record_forecast')
       group by 1, 2
     ), stored as (
       select run_id, 'write_file' as tool, count(*) as times from file_versions group by 1
       union all
       select run_id, 'record_forecast', count(*) from forecasts join forecast_updates on forecast_id = forecasts.id
       group by run_id, case when run_id is null then forecasts.id end
     )
     select format('%s by %s: logged %s times, stored %s', tool, run_id, logged.times, stored.times) as breach
     from logged full join stored using (run_id, tool)
     where stored.times > 1 or (logged.times is distinct from stored.times and run_id in (select id from runs))`,
  );

const validHistory: Check = (db) =>
  breaches(
    db,
    `select format('the log of %s has a gap', session_id) as breach from events group by session_id having max(seq) <> count(*)
     union all
     select format('the call %s is made %s times and has %s results', id, sum(made), sum(1 - made)) from (
       select part ->> 'id' as id, 1 as made from events, json_array_elements(data -> 'content') as part
       where events.type = 'model.responded' and part ->> 'type' = 'tool-call'
       union all
       select data ->> 'callId', 0 from events where type = 'tool.finished'
     ) calls group by id having sum(made) <> 1 or count(*) <> 2
     union all
     select format('the model refused a history of %s', session_id) from events
     where type = 'model.failed' and data::text like '%do not pair%'`,
  );

const wholeStreams: Check = async (db, seen) => {
  const { rows } = await db.raw<{ id: string; seqs: number[] }>(
    'select run_id as id, array_agg(seq order by seq) as seqs from events group by run_id',
  );
  const logged = new Map(rows.map(({ id, seqs }) => [id, seqs]));
  return kept(seen)
    .filter(({ id, heard }) => heard.garbled || !isDeepStrictEqual(heard.seqs, logged.get(id)))
    .map(({ name, id, heard }) => `${name} was heard as ${JSON.stringify(heard)}, and logged as ${logged.get(id)}`);
};

async function derivedRows(db: Database): Promise<string[]> {
  while (!(await catchUp(db)));
  const tables = ['runs', 'episodes', 'run_tallies', 'rollups'];
  return breaches(
    db,
    tables.map((name) => `select '${name} ' || to_jsonb(${name})::text as breach from ${name}`).join(' union all '),
  );
}

const equalsRebuild: Check = async (db) => {
  const before = await derivedRows(db);
  await rebuildDerived(db);
  const after = await derivedRows(db);
  const [had, has] = [new Set(before), new Set(after)];
  return [
    ...before.filter((row) => !has.has(row)).map((row) => `not in the rebuild: ${row}`),
    ...after.filter((row) => !had.has(row)).map((row) => `only in the rebuild: ${row}`),
  ];
};

const atRest: Check = (db, { names }) =>
  breaches(
    db,
    `select format('the session %s is awake', id) as breach from sessions where job_id is not null
     union all select format('%s waits in an inbox', type) from inbox
     union all select format('the job %s is %s', id, state) from pgboss.job where name = 'wake'
     union all select format('the approval %s is pending', id) from approvals where status = 'pending'
     union all select format('%s does not listen', name) from unnest($1::text[]) as name
       where not exists (select from pg_stat_activity where application_name = name and query like 'listen%')`,
    [names],
  );

export const INVARIANTS = {
  'Every accepted message has one run, and every run one ending': oneEnding,
  'Every ending is the right one': rightEnding,
  'No write or forecast is doubled or lost': writtenOnce,
  'Every history is valid': validHistory,
  'Every listener had each event once, and all the text': wholeStreams,
  'The derived tables equal a rebuild from the log': equalsRebuild,
  'Nothing is left waiting, and every process listens': atRest,
  'No process dies unasked or answers wrongly': async (_, { deaths, wrongAnswers }) => [...deaths, ...wrongAnswers],
} satisfies Record<string, Check>;

export const isAtRest = async (db: Database, seen: Seen) => !(await atRest(db, seen)).length;

/** The seconds from each interrupted run's last sign of life to its going on, less the time that Postgres was down. */
export async function takeovers(db: Database, { outages }: Seen): Promise<number[]> {
  const { rows } = await db.raw<{ from: Date; to: Date }>(
    `select "from", at as "to" from (
       select at, data, lag(at) over (partition by run_id order by seq) as "from" from events
       where type not in ('cancel.requested', 'model.failed')
     ) gaps where data ->> 'after' in ('crash', 'pause') and "from" is not null`,
  );
  return rows.map(({ from, to }) => {
    const down = outages.map((outage) => Math.max(0, Math.min(+to, outage.to) - Math.max(+from, outage.from)));
    return down.reduce((left, ms) => left - ms, +to - +from) / 1000;
  });
}

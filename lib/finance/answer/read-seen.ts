import type { JSONValue } from '@ai-sdk/provider';
import type { Database } from '@/db/database';
import { callsOf, type EventOf } from '@/lib/log/events';
import type { Result, Seen } from './evidence';

/** How far back a check looks in the turns before its own, so that its cost does not grow with the session. */
export const REACH = { events: 2000, results: 40 };

type Finished = Pick<Result, 'callId' | 'tool' | 'read' | 'about'>;
type Told = 'run.queued' | 'run.started' | 'run.steered' | 'approval.decided' | 'figures.checked';
type Called = 'model.responded' | 'engine.called' | 'tool.started';
type Row = EventOf<Told | Called> | { type: 'result'; runId: string; data: Finished | null };

const RESULTS = `('tool.finished', 'tool.reported')`;

// A child's result counts once the child's model has answered it. Whole outputs stay in the database.
const SEEN = `
  with recursive own as (
    select * from events where session_id = $1 and seq < $3 and seq >= greatest($2, (
      select seq from events where session_id = $1 and seq >= $2 and seq < $3 and type in ${RESULTS}
      order by seq desc offset $4 limit 1) + 1)
  ), children as (
    select id, session_id from runs where id = any(array(select (data ->> 'id')::uuid from own where type = 'child.started'))
    union all
    select runs.id, runs.session_id from runs join children on runs.parent_id = children.id
  ), theirs as (
    select events.* from children join events on events.session_id = children.session_id and run_id = children.id
    where seq <= (select max(seq) from events where session_id = children.session_id and type = 'model.responded')
  )
  select run_id as "runId", case when type in ${RESULTS} then 'result' else type end as type,
    case when type in ${RESULTS} then (
      select json_build_object('callId', "callId", 'tool', name, 'read', coalesce(summary, output::text), 'about',
        case when summary is not null and json_typeof(output) = 'object' then (
          select json_object_agg(key, value) from json_each(output)
          where json_typeof(value) = 'string' and length(value::text) < 200) end)
      from json_to_record(data) as result ("callId" text, name text, status text, summary text, output json)
      where status = 'ok'
    ) else data end as data
  from (select *, true as own from own union all select *, false from theirs) as event
  where type in ${RESULTS} or type in ('engine.called', 'tool.started')
    or type = 'model.responded' and data::text like '%"tool-call"%'
    or type = 'approval.decided'
    or own and type in ('run.queued', 'run.started', 'run.steered', 'figures.checked')
  order by at, seq`;

/** A review's message is the engine's. Any other may hold an alert, a webhook's payload or a model's words too. */
export const usersWordsIn = ({ origin, outsideText, message, ownWords }: EventOf<'run.queued'>['data']): string =>
  ownWords ?? (origin === 'review' || outsideText ? '' : message);

/** What the models saw, in order. */
export function seenIn(rows: Row[]): Seen[] {
  const calls = new Map<string, { input: JSONValue; name: string; runId: string; parentId?: string }>();
  const queued = new Map<string, string>();

  function resultOf(result: Finished): Seen[] {
    const call = calls.get(result.callId);
    // A page of an earlier result is that result's.
    const pagedId = result.tool === 'read_result' ? String(Object(call?.input).callId) : result.callId;
    const origin = calls.get(pagedId);
    // Without its input, nobody can tell what in a result is an echo.
    if (!origin) return [];
    const { runId, name: tool, input, parentId } = origin;
    return [{ read: result.read, about: result.about ?? {}, callId: pagedId, runId, tool, input, parentId }];
  }

  return rows.flatMap(({ type, runId, data }): Seen[] => {
    if (type === 'model.responded') for (const call of callsOf(data.content)) calls.set(call.id, { ...call, runId });
    if (type === 'engine.called') calls.set(data.id, { ...data, runId });
    if (type === 'tool.started' && data.parentId) calls.set(data.callId, { ...data, runId, input: data.input ?? null });
    if (type === 'run.queued') queued.set(runId, usersWordsIn(data));
    if (type === 'run.started') return [{ words: queued.get(runId) ?? '' }];
    if (type === 'run.steered') return [{ words: data.text }];
    if (type === 'approval.decided') return [{ words: data.note ?? '' }];
    if (type === 'figures.checked') return [data];
    return type === 'result' && data ? resultOf(data) : [];
  });
}

/** The events of a session from `from` to just before `before`, as far back as `results` allows, and its children's. */
export async function readSeen(db: Database, sessionId: string, from: number, before: number, results: number) {
  return (await db.raw<Row>(SEEN, [sessionId, from, before, results])).rows;
}

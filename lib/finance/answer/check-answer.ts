import { setImmediate } from 'node:timers/promises';
import type { JSONValue } from '@ai-sdk/provider';
import type { Database } from '@/db/database';
import { outageIn } from '@/db/outage';
import type { Figure } from '@/db/schema/figures';
import type { Scope } from '@/lib/agent/scope';
import type { Tool } from '@/lib/agent/tools/tool';
import { WEB_TOOLS } from '@/lib/agent/web/names';
import { report } from '@/lib/base/errors';
import { callsOf, type EventOf, textOf } from '@/lib/log/events';
import { checkerOf, checkFigures, type IsData, type Result, type Seen } from './evidence';
import { type Stated, statedIn } from './stated';

/** How far back a check looks in the turns before its own, so that its cost does not grow with the session. */
const REACH = { events: 2000, results: 40 };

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
const usersWordsIn = ({ origin, outsideText, message, ownWords }: EventOf<'run.queued'>['data']): string =>
  ownWords ?? (origin === 'review' || outsideText ? '' : message);

/** What the models saw, in order. */
function seenIn(rows: Row[]): Seen[] {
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
async function readSeen(db: Database, sessionId: string, from: number, before: number, results: number) {
  return (await db.raw<Row>(SEEN, [sessionId, from, before, results])).rows;
}

const NO_LIMIT = 2 ** 31 - 1;
const FIGURES_AT_ONCE = 25;

/** The finance tools that read, the web, and the tools of MCP servers, which have `__` in their names. */
export function dataTools(financeTools: Pick<Tool, 'name' | 'effect'>[], others: string[] = []): IsData {
  const reading = financeTools.filter(({ name, effect }) => effect === 'read' && name !== 'calculate');
  const names = new Set([...reading.map(({ name }) => name), ...others, ...WEB_TOOLS]);
  return (tool) => names.has(tool) || tool.includes('__');
}

/** Earlier turns are read only for a figure that this one does not support. */
async function figuresOf({ agent: { db }, run, log }: Scope, answer: string, stated: Stated[], isData: IsData) {
  async function checked(seen: Seen[]) {
    const check = checkerOf(answer, seen, isData);
    const figures: Figure[] = [];
    for (const figure of stated) {
      if (figures.push(check(figure)) % FIGURES_AT_ONCE === 0) await setImmediate();
    }
    return figures;
  }
  const began = run.asked[0]?.seq ?? 1;
  const words = [{ words: usersWordsIn(run.request) }];
  // A quick model answers before its last results are on disk.
  await log.flush();
  const since = await readSeen(db, log.sessionId, began + 1, NO_LIMIT, NO_LIMIT);
  // After a crash this run's own check may be there already.
  const own = since.filter(({ type }) => type !== 'figures.checked');
  const figures = await checked([...words, ...seenIn(own)]);
  if (figures.every(({ source }) => source)) return figures;
  const earlier = await readSeen(db, log.sessionId, began - REACH.events, began, REACH.results);
  return checked([...words, ...seenIn([...earlier, ...own])]);
}

/** A hook that ties each figure of an answer to its source. A child's prose is for a model, and is not checked. */
export const checkAnswer = (isData: IsData) => async (scope: Scope) => {
  const { run, log } = scope;
  const answer = textOf(run.lastWord?.content ?? []);
  const stated = run.request.parentId ? [] : statedIn(answer);
  if (!stated.length) return;
  const figures = await figuresOf(scope, answer, stated, isData).catch((error) => {
    if (outageIn(error)) throw error;
    // A check that breaks vouches for nothing, and must not cost the answer.
    report('the figure check', error);
    return checkFigures(answer, [], isData);
  });
  log.append({ runId: run.id, type: 'figures.checked', data: { figures } });
};

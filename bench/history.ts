// A made-up history for the dashboard's benchmark: runs and their events, written straight into the tables.
import type { Database } from '@/db/database';

const TURNS = 5;
const CHUNK = 5000;

/** The chance of word n falls as 1/n, as in real text. */
const words = (count: number) =>
  `(select string_agg('w' || floor(30000 ^ random()) || 'x', ' ') from generate_series(n, n + ${count - 1}))`;

// Over 30 days, whatever their number. One in 50 fails, and one in 40 has a failed call. Each has two steps and a call.
const FILL = `
  with made as (
    select n, md5('run' || n)::uuid as id, md5('chat' || n / ${TURNS})::uuid as session_id, n % ${TURNS} * 10 as seq,
           now() - (1 - n / $3::float8) * interval '29 days' - interval '5 minutes' as at,
           (200 * 100 ^ random()) * interval '1 ms' as step, n % 50 = 0 as failed,
           'custom/model-' || floor(4 ^ random()) as model, 'tool_' || floor(21 ^ random()) as tool
    from generate_series($1::int, $2::int) n),
  chats as (
    insert into sessions (id, thread_id, owner_id, title, updated_at)
    select session_id, session_id, 'owner', 'Chat', max(at) from made group by session_id),
  turns as (
    insert into runs (id, root_id, session_id, owner_id, role, origin, channel, model, message, answer, status, stop_reason,
                      error, route, created_at, finished_at, first_seq, last_seq)
    select id, id, session_id, 'owner', 'main', 'person', (array['web', 'api', 'cli'])[1 + n % 3], model,
           ${words(10)} || case n when 1 then ' 贵州茅台' else '' end, ${words(90)},
           case when failed then 'failed' else 'completed' end, case when failed then 'error' else 'answered' end,
           case when failed then '{"code": "model_unavailable", "message": "Down."}'::json end,
           '{"route": "fast"}', at, at + 2.1 * step, seq + 1, seq + 6
    from made)
  insert into events (session_id, run_id, seq, at, type, data)
  select session_id, id, seq + place, at + steps * step, type, data
  from made, lateral (select '{"usage": {"inputTokens": 4000, "cachedTokens": 3000, "outputTokens": 200}, "cost": 0.01}'::jsonb
    || jsonb_build_object('firstTokenMs', extract(epoch from step) * 300) as reply) answered,
  lateral (values
    (1, 0, 'model.requested', '{}'::json), (2, 1, 'model.responded', reply::json),
    (3, 1, 'tool.started', json_build_object('callId', 'c', 'name', tool)),
    (4, 1.1, 'tool.finished', json_build_object('callId', 'c', 'name', tool, 'status', case n % 40 when 0 then 'error' else 'ok' end)),
    (5, 1.1, 'model.requested', '{}'::json), (6, 2.1, 'model.responded', reply::json)
  ) event (place, steps, type, data)`;

export async function fillHistory(db: Database, runs: number): Promise<void> {
  await db.raw('select setseed(0.5)');
  for (let first = 0; first < runs; first += CHUNK)
    await db.raw(FILL, [first, Math.min(first + CHUNK, runs) - 1, runs]);
}

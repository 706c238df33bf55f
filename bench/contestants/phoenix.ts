// Arize Phoenix, with its tables in a schema of the database that holds FinBayes's runs.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../testing/ports';

const PACKAGE = 'arize-phoenix[pg]==20.26.1';

// Its gRPC receiver would listen on every interface, and the only switch for that also closes the REST API.
const SERVE = `
import sys
from phoenix.server.grpc_server import GrpcServer
init = GrpcServer.__init__
GrpcServer.__init__ = lambda *args, **named: init(*args, **{**named, 'disabled': True})
from phoenix.server.main import main
sys.argv = ['phoenix', 'serve']
main()`;

const NO_OUTSIDE_CALLS = {
  PHOENIX_HOST: '127.0.0.1',
  PHOENIX_TELEMETRY_ENABLED: 'false',
  PHOENIX_ALLOW_EXTERNAL_RESOURCES: 'false',
  PHOENIX_DISABLE_AGENT_ASSISTANT: 'true',
  PHOENIX_ENABLE_MCP_SERVER: 'false',
  PHOENIX_ALLOWED_SANDBOX_PROVIDERS: 'NONE',
};

const spanId = (place: string) => `left(md5(run.id || '/' || ${place}), 16)`;
const io = (input: string, output: string) =>
  `'input', json_build_object('value', ${input}), 'output', json_build_object('value', ${output})`;

/** Each run as the rows that Phoenix's receiver makes of its four spans: two model calls, a tool call, and their root. */
export const COPY_RUNS = `
  insert into phoenix.project_sessions (session_id, project_id, start_time, end_time)
  select session_id, (select id from phoenix.projects where name = 'default'), min(created_at), max(finished_at)
  from runs group by session_id order by 3;

  insert into phoenix.traces (project_rowid, trace_id, project_session_rowid, start_time, end_time)
  select chat.project_id, replace(run.id::text, '-', ''), chat.id, run.created_at, run.finished_at
  from runs run join phoenix.project_sessions chat on chat.session_id = run.session_id::text order by run.created_at;

  insert into phoenix.spans (
    trace_rowid, span_id, parent_id, name, span_kind, start_time, end_time, attributes, events, status_code, status_message,
    cumulative_error_count, cumulative_llm_token_count_prompt, cumulative_llm_token_count_completion,
    llm_token_count_prompt, llm_token_count_completion)
  select trace.id, ${spanId('place')}, case when place < 4 then ${spanId('4')} end, name, kind, began, ended,
         attributes || jsonb_build_object('openinference', json_build_object('span', json_build_object('kind', kind))),
         '[]', case when failure is null then 'OK' else 'ERROR' end, coalesce(failure, ''),
         (failure is not null)::int + (place = 4 and tool.data ->> 'status' = 'error')::int, calls * 4000, calls * 200,
         case kind when 'LLM' then 4000 end, case kind when 'LLM' then 200 end
  from runs run join phoenix.traces trace on trace.trace_id = replace(run.id::text, '-', '')
  join events call on (call.session_id, call.seq) = (run.session_id, run.first_seq + 4)
  join events tool on (tool.session_id, tool.seq) = (run.session_id, run.first_seq + 5),
  json_build_object('model_name', run.model, 'token_count', '{"prompt": 4000, "completion": 200}'::json) as llm,
  lateral (values
    (1, 'chat', 'LLM', run.created_at, call.at, 1, null, jsonb_build_object('llm', llm)),
    (2, tool.data ->> 'name', 'TOOL', call.at, tool.at, 0, tool.data ->> 'error',
     jsonb_build_object(${io("'{}'::text", "tool.data ->> 'output'")})),
    (3, 'chat', 'LLM', tool.at, run.finished_at, 1, null,
     jsonb_build_object('llm', llm, 'output', json_build_object('value', run.answer))),
    (4, 'main', 'AGENT', run.created_at, run.finished_at, 2, run.error ->> 'message',
     jsonb_build_object(${io('run.message', 'run.answer')}, 'session', json_build_object('id', run.session_id),
                        'metadata', json_build_object('channel', run.channel)))
  ) span (place, name, kind, began, ended, calls, failure, attributes)
  order by run.created_at, place`;

/** Makes a Python environment in `folder`. */
export function installPhoenix(folder: string): void {
  execFileSync('python3', ['-m', 'venv', folder], { stdio: 'inherit' });
  execFileSync(join(folder, 'bin/pip'), ['install', '--quiet', PACKAGE], { stdio: 'inherit' });
}

export async function startPhoenix(environment: string, databaseUrl: string, home: string) {
  const port = await freePort();
  const env: Record<string, string> = {
    ...NO_OUTSIDE_CALLS,
    HOME: home,
    PHOENIX_WORKING_DIR: home,
    PHOENIX_PORT: String(port),
    PHOENIX_SQL_DATABASE_URL: databaseUrl.replace('postgres:', 'postgresql:'),
    PHOENIX_SQL_DATABASE_SCHEMA: 'phoenix',
  };
  const child = spawn(join(environment, 'bin/python'), ['-c', SERVE], {
    env: env as NodeJS.ProcessEnv,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let complaints = '';
  child.stderr.on('data', (text) => {
    complaints += text;
  });
  const ended = once(child, 'close');
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/healthz`).catch(() => undefined))?.ok) {
    if (await Promise.race([ended, sleep(500)])) throw new Error(`Phoenix ended:\n${complaints}`);
  }
  return { url, stop: () => child.kill('SIGKILL') && ended };
}

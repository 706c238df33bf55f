import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@/db/database';
import { messageOf, report } from '@/lib/errors';
import type { Ending } from '@/lib/log/events';
import type { Hold } from '@/lib/log/hold';
import { runtimeFacts } from './context/facts';
import { runLoop } from './loop';
import { type Model, ModelError } from './models/model';
import type { Role } from './role';
import type { RunState, SessionState } from './session-state';
import { parseCommand } from './tools/command';
import { abandonCalls, dispatch } from './tools/dispatch';

export type Agent = {
  db: Database;
  roles: Record<string, Role>;
  models: { resolve(choice: { role: string; id?: string }): Promise<Model> };
};

type Scope = { agent: Agent; session: SessionState; run: RunState; role: Role; log: Hold; signal: AbortSignal };

const MAX_CRASHES = 3;

export const CANCELLED: Ending = { status: 'cancelled', stopReason: 'cancelled' };

const CRASHED: Ending = {
  status: 'failed',
  stopReason: 'crashed',
  error: { code: 'crashed', message: `The worker died ${MAX_CRASHES} times at the same step of this run.` },
};

function start({ run, role, log }: Scope) {
  const { message, timeZone } = run.request;
  log.append({ runId: run.id, type: 'run.started', data: { facts: runtimeFacts(new Date(), timeZone) } });
  const command = parseCommand(message, role.tools);
  if (command) log.append({ runId: run.id, type: 'engine.called', data: command });
}

async function resume({ run, log }: Scope) {
  if (run.awaitingModel) {
    const error = { code: 'interrupted', message: 'The server stopped during this attempt.' };
    log.append({ runId: run.id, type: 'model.failed', data: { error, retryInMs: 0 } });
  }
  log.append({ runId: run.id, type: 'run.resumed', data: { after: run.paused ? 'pause' : 'crash' } });
  // On disk before the work that may crash again, or the count would never rise.
  await log.flush();
}

async function configure({ agent, session, run, role, log }: Scope): Promise<Model> {
  const model = await agent.models.resolve({ role: run.request.role, id: run.request.model });
  const data = { model: model.id, instructions: role.instructions.hash, tools: role.definitions.hash };
  if (!isDeepStrictEqual(data, session.configuration)) {
    await role.instructions.store(agent.db, log.ownerId);
    await role.definitions.store(agent.db, log.ownerId);
    log.append({ runId: run.id, type: 'context.configured', data });
  }
  return model;
}

async function work(scope: Scope): Promise<Ending> {
  const { session, run, role, log, signal } = scope;
  if (run.started) await resume(scope);
  else start(scope);
  signal.throwIfAborted();
  if (run.crashes >= MAX_CRASHES) return CRASHED;
  if (run.isCommand) {
    await dispatch({ run, log, tools: role.tools, signal });
    return { status: 'completed', stopReason: 'command' };
  }
  const model = await configure(scope);
  return runLoop({ run, history: session.history, role, model, log, signal });
}

function failed(error: unknown): Ending {
  if (!(error instanceof ModelError)) report('a run', error);
  const code = error instanceof ModelError ? error.code : 'internal';
  return { status: 'failed', stopReason: 'error', error: { code, message: messageOf(error) } };
}

/** Takes a run from wherever its log stops to its end, or to a pause if `shutdown` fires first. */
export async function carryOut(agent: Agent, session: SessionState, run: RunState, log: Hold, shutdown: AbortSignal) {
  const role = agent.roles[run.request.role];
  if (!role) throw new Error(`This worker has no role "${run.request.role}".`);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const causes = [run.cancel.signal, log.lost, shutdown];
  const onAbort = () => stop.abort();
  for (const cause of causes) cause.addEventListener('abort', onAbort);
  if (causes.some((cause) => cause.aborted)) stop.abort();

  let ending: Ending | undefined;
  try {
    ending = await work({ agent, session, run, role, log, signal: stop.signal });
  } catch (error) {
    log.lost.throwIfAborted();
    if (run.cancel.signal.aborted) ending = CANCELLED;
    else if (!shutdown.aborted) ending = failed(error);
  } finally {
    for (const cause of causes) cause.removeEventListener('abort', onAbort);
  }

  if (ending) {
    abandonCalls({ run, log, tools: role.tools });
    log.append({ runId: run.id, type: 'run.finished', data: ending });
  } else {
    log.append({ runId: run.id, type: 'run.paused', data: {} });
  }
}

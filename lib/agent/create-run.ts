import type { EventOf, NewEvent, RunRequest, RunRow } from '@/lib/log/events';
import { toStoredJson } from '@/lib/log/write';
import type { Backend } from '@/lib/queue/queue';
import { deliver } from './inbox';

type NewRun = Pick<RunRow, 'id' | 'ownerId' | 'sessionId'> &
  Partial<Pick<RunRow, 'idempotencyKey' | 'forkOf' | 'forkStep'>> & { request: Omit<RunRequest, 'submittedAt'> };

/** The events of another run that a new one begins with, and goes on from. */
export type Copy = { of: RunRow; seqs: number[]; mark: Omit<EventOf<'run.forked'>['data'], 'from'> };

const COPY = `
  insert into events (session_id, seq, at, run_id, type, data)
  select $1, seq, at, $2, type, case type when 'run.queued' then $3::json else data end from events
  where session_id = $4 and seq = any($5)`;

const INSERT = `
  insert into runs (id, session_id, owner_id, idempotency_key, fork_of, fork_step,
                    role, origin, channel, root_id, parent_id, call_id, as_of, message, created_at)
  values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`;

/** The one way in which a run begins: its row, its first event and its wake-up commit together. */
export function createRun(backend: Backend, run: NewRun, copy?: Copy): Promise<void> {
  const { db } = backend;
  const { id, ownerId, sessionId, idempotencyKey, forkOf, forkStep } = run;
  const request: RunRequest = { ...run.request, submittedAt: new Date().toISOString() };
  const { role, origin, channel = 'api', rootId, parentId, callId, asOf, message, submittedAt } = request;
  const first: NewEvent = copy
    ? { runId: id, type: 'run.forked', data: { from: copy.of.id, ...copy.mark } }
    : { runId: id, type: 'run.queued', data: request };
  return db.transaction(async () => {
    // First, since it locks the session, and says so if that is gone.
    await deliver(backend, ownerId, sessionId, first);
    if (copy) await db.raw(COPY, [sessionId, id, toStoredJson(request), copy.of.sessionId, copy.seqs]);
    await db.raw(INSERT, [
      ...[id, sessionId, ownerId, idempotencyKey, forkOf, forkStep],
      ...[role, origin, channel, rootId, parentId, callId, asOf, message, submittedAt],
    ]);
  });
}

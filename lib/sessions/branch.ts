import { randomUUID } from 'node:crypto';
import type { Database } from '@/db/database';
import type { Copy } from '@/lib/agent/create-run';
import { AppError } from '@/lib/base/errors';
import type { LogEvent, RunRow } from '@/lib/log/events';
import { readRunEvents } from '@/lib/log/read';

/** The copied events keep their numbers and their runs' ids, so each turn still leads to its trace and nothing is counted twice. */
export async function copyTurnsBefore(db: Database, run: RunRow, id: string): Promise<void> {
  // Turns overlap in the log, since a message is taken in while the run before it is still going.
  await db.raw(
    `insert into events (session_id, seq, at, run_id, type, data)
     select $1, seq, at, run_id, type, data from events
     where session_id = $2 and run_id in (
       select run_id from events where session_id = $2 and type = 'run.queued' and seq < $3
       intersect
       select run_id from events where session_id = $2 and type = 'run.finished'
     )`,
    [id, run.sessionId, run.firstSeq],
  );
}

/** A new session in the same thread, with its own copy of the turns before `run`. */
export async function branchBefore(db: Database, run: RunRow): Promise<string> {
  if (run.parentId || !['person', 'trigger'].includes(run.origin)) throw new AppError('conflict', 'not_a_turn');
  if (!run.finishedAt) throw new AppError('conflict', 'replace_while_running');
  if (run.stopReason === 'steered') throw new AppError('conflict', 'message_joined');
  const id = randomUUID();
  await db.raw(
    `insert into sessions (id, owner_id, title, as_of, thread_id, replaces_run_id)
     select $1, owner_id, title, as_of, thread_id, $3 from sessions where id = $2`,
    [id, run.sessionId, run.id],
  );
  await copyTurnsBefore(db, run, id);
  return id;
}

/** After this a lookup's data may be stale, and it is cheap to do again. What children found is kept at any age. */
const FRESH_FOR_MS = 3_600_000;

/** The failures that are no fault of the run's history, so that the same step can succeed later. */
const MAY_PASS = [
  'model_rate_limited',
  'model_unavailable',
  'model_stalled',
  'model_cut_off',
  'model_gave_up',
  'model_empty_reply',
  'model_no_credit',
  'model_unauthorized',
  'model_not_found',
  'daily_limit',
  'timeout',
];

const brokeResearch = (event: LogEvent) => event.type === 'research.ended' && event.data.outcome.endsWith('_error');

const isTrouble = (event: LogEvent) =>
  brokeResearch(event) ||
  event.type === 'run.finished' ||
  event.type === 'cancel.requested' ||
  (event.type === 'context.noted' && event.data.about === 'budget');

const isAttempt = ({ type }: LogEvent) => ['model.requested', 'model.failed', 'context.configured'].includes(type);

/** Leaves out the children that did not finish their task, so that they run again. */
function withoutFailedChildren(events: LogEvent[]): LogEvent[] {
  const done = events.flatMap(({ type, data }) =>
    type === 'child.finished' && data.end.status === 'done' ? data.id : [],
  );
  const { callId } = events.findLast((event) => event.type === 'child.started')?.data ?? {};
  const failed = events.flatMap(({ type, data }) =>
    type === 'child.started' && data.callId === callId && !done.includes(data.id) ? data.id : [],
  );
  return events.filter(
    ({ type, data }) => !((type === 'child.started' || type === 'child.finished') && failed.includes(data.id)),
  );
}

/**
 * What a retry keeps of the run that it replaces: all that went well before a model failed it or a stage of its research.
 * Undefined where the retry starts afresh, as it does for an answer that the person simply wants again.
 */
export async function workToKeep(db: Database, run: RunRow): Promise<Copy | undefined> {
  const researchBroke = run.status !== 'cancelled' && run.route?.outcome?.endsWith('_error');
  if (!researchBroke && !MAY_PASS.includes(run.error?.code ?? '')) return undefined;
  const events = await readRunEvents(db, run);
  const trouble = events.find(isTrouble) as LogEvent;
  const before = events.filter(({ seq }) => seq < trouble.seq);
  const kept = brokeResearch(trouble) ? withoutFailedChildren(before) : before;
  kept.length = kept.findLastIndex((event) => !isAttempt(event)) + 1;

  const isFresh = Date.now() - Date.parse(trouble.at) < FRESH_FOR_MS;
  const isWork = ({ type, data }: LogEvent) =>
    type === 'child.started' ? data.callId !== null : type === 'tool.finished' && isFresh;
  if (!kept.some(isWork)) return undefined;
  const step = kept.filter(({ type }) => type === 'model.responded').length + 1;
  return { of: run, seqs: kept.map(({ seq }) => seq), mark: { step, retry: true } };
}

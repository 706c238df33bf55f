import { randomUUID } from 'node:crypto';
import type { Database } from '@/db/database';
import { AppError } from '@/lib/errors';
import type { RunRow } from '@/lib/log/events';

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

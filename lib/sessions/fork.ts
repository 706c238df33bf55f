import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { runs, sessions } from '@/db/schema/log';
import { recordAudit } from '@/lib/access/audit';
import { AppError } from '@/lib/errors';
import type { Backend } from '@/lib/jobs/queue';
import type { EventOf, RunRequest, RunRow } from '@/lib/log/events';
import { readRunEvents } from '@/lib/log/read';
import { toStoredJson } from '@/lib/log/write';
import { cut } from '@/lib/text';
import { copyTurnsBefore } from './branch';
import { deliver } from './deliver';
import { noteQuotes } from './quotes';
import { type Accepted, submission } from './submit';

export const forkRequest = z.strictObject({
  step: z.int32().min(1),
  model: submission.shape.model,
  /** At step 1 it takes the place of the run's message. At a later step the model reads it first. */
  message: submission.shape.message.optional(),
});

/** Where the step's first attempt was made. */
async function placeOf({ db }: Backend, run: RunRow, step: number): Promise<number> {
  const { rows } = await db.raw<{ seq: number }>(
    `select seq from events where session_id = $1 and seq > $2 and run_id = $3 and type = 'model.requested'
     and (data ->> 'step')::int = $4 order by seq limit 1`,
    [run.sessionId, run.firstSeq, run.id, step],
  );
  if (!rows[0]) throw new AppError('bad_request', `step: this run never asked for a step ${step}.`);
  return rows[0].seq;
}

/** A trial that has the run's log up to a step as its own, and asks that step again. Like any trial, it changes nothing. */
export function forkRun(
  backend: Backend,
  userId: string,
  run: RunRow,
  { step, model, ...given }: z.output<typeof forkRequest>,
): Promise<Accepted> {
  const { db, secrets } = backend;
  const { ownerId, role, asOf } = run;
  const [id, sessionId, createdAt] = [randomUUID(), randomUUID(), new Date()];
  const words = given.message && secrets.redact(given.message);
  const startsAnew = step === 1 && words;
  return db.transaction(async () => {
    if (userId !== ownerId) {
      // It runs with its owner's files, memory and limits.
      if (words) throw new AppError('forbidden', "message: only a run's own user can put words in its fork.");
      await recordAudit(db, { ownerId: userId, by: 'person', action: 'user.run_forked', target: run.id, runId: id });
    }
    const before = await placeOf(backend, run, step);
    const [{ data: original }] = (await readRunEvents(db, run, 0, 1)) as [EventOf<'run.queued'>];
    const row = {
      role,
      origin: 'fork',
      channel: 'fork',
      rootId: id,
      parentId: null,
      callId: null,
      message: startsAnew || run.message,
    } as const;
    const request: RunRequest = {
      ...original,
      ...row,
      model: model ?? run.model ?? undefined,
      // Nobody is asked to approve a trial's plan, and it may change nothing anyway.
      mode: original.mode === 'plan' ? 'research' : original.mode,
      inherits: original.inherits && { ...original.inherits, rootSessionId: sessionId },
      steers: undefined,
      submittedAt: createdAt.toISOString(),
    };
    await db
      .insert(sessions)
      .values({ id: sessionId, threadId: sessionId, ownerId, title: cut(row.message, 80), asOf });
    await db.insert(runs).values({ ...row, id, sessionId, ownerId, asOf, createdAt, forkOf: run.id, forkStep: step });
    await noteQuotes(db, sessionId, [run.id]);
    await copyTurnsBefore(db, run, sessionId);
    if (startsAnew) {
      await deliver(backend, ownerId, sessionId, { runId: id, type: 'run.queued', data: request });
      return { id, sessionId };
    }
    await db.raw(
      `insert into events (session_id, seq, at, run_id, type, data)
       select $1, seq, at, $2, type, case type when 'run.queued' then $3::json else data end from events
       where session_id = $4 and seq >= $5 and seq < $6 and run_id = $7`,
      [sessionId, id, toStoredJson(request), run.sessionId, run.firstSeq, before, run.id],
    );
    await deliver(backend, ownerId, sessionId, {
      runId: id,
      type: 'run.forked',
      data: { from: run.id, step, message: words },
    });
    return { id, sessionId };
  });
}

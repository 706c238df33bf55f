import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { sessions } from '@/db/schema/log';
import { createRun } from '@/lib/agent/create-run';
import { AppError } from '@/lib/base/errors';
import { cut } from '@/lib/base/text';
import { recordAudit } from '@/lib/log/audit';
import type { EventOf, LogEvent, RunRequest, RunRow } from '@/lib/log/events';
import { readRunEvents } from '@/lib/log/read';
import type { Backend } from '@/lib/queue/queue';
import { copyTurnsBefore } from './branch';
import { noteQuotes } from './quotes';
import { type Accepted, submission } from './submit';

export const forkRequest = z.strictObject({
  step: z.int32().min(1),
  model: submission.shape.model,
  /** At step 1 it takes the place of the run's message. At a later step the model reads it first. */
  message: submission.shape.message.optional(),
});

/** The run's events before the step's first attempt. */
async function eventsBefore({ db }: Backend, run: RunRow, step: number): Promise<LogEvent[]> {
  const events = await readRunEvents(db, run);
  const count = events.findIndex(({ type, data }) => type === 'model.requested' && data.step === step);
  if (count < 0) throw new AppError('bad_request', 'no_step', { step });
  return events.slice(0, count);
}

/** A trial that has the run's log up to a step as its own, and asks that step again. Like any trial, it changes nothing. */
export function forkRun(
  backend: Backend,
  userId: string,
  run: RunRow,
  { step, model, ...given }: z.output<typeof forkRequest>,
): Promise<Accepted> {
  const { db, secrets } = backend;
  const { ownerId, asOf } = run;
  const [id, sessionId] = [randomUUID(), randomUUID()];
  const words = given.message && secrets.redact(given.message);
  const startsAnew = step === 1 && words;
  return db.transaction(async () => {
    if (userId !== ownerId) {
      // It runs with its owner's files, memory and limits.
      if (words) throw new AppError('forbidden', 'fork_of_another');
      await recordAudit(db, { ownerId: userId, by: 'person', action: 'user.run_forked', target: run.id, runId: id });
    }
    const before = await eventsBefore(backend, run, step);
    const { data: original } = before[0] as EventOf<'run.queued'>;
    const request: RunRequest = {
      ...original,
      ...{ origin: 'fork', channel: 'fork', rootId: id, parentId: null, callId: null },
      message: startsAnew || run.message,
      model: model ?? run.model ?? undefined,
      // Nobody is asked to approve a trial's plan, and it may change nothing anyway.
      mode: original.mode === 'plan' ? 'research' : original.mode,
      inherits: original.inherits && { ...original.inherits, rootSessionId: sessionId },
      steers: undefined,
    };
    await db
      .insert(sessions)
      .values({ id: sessionId, threadId: sessionId, ownerId, title: cut(request.message, 80), asOf });
    await noteQuotes(db, sessionId, [run.id]);
    await copyTurnsBefore(db, run, sessionId);
    const copy = startsAnew
      ? undefined
      : { of: run, seqs: before.map(({ seq }) => seq), mark: { step, message: words } };
    await createRun(backend, { id, ownerId, sessionId, forkOf: run.id, forkStep: step, request }, copy);
    return { id, sessionId };
  });
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@/db/database';
import { mayBeLocal } from '@/lib/agent/models/model';
import { isOver, type RunState } from '@/lib/agent/run-state';
import type { Agent, Scope } from '@/lib/agent/scope';
import { report } from '@/lib/base/errors';

const LOOK_EVERY_MS = 250;

/** Whether this user, or with none given anyone, has a message under way. */
export async function arePeopleAtWork(db: Database, ownerId?: string): Promise<boolean> {
  const { rowCount } = await db.raw(
    `select from users, lateral (
       select from (
         select status, origin from runs where owner_id = users.id order by created_at desc limit 100
       ) latest where origin = 'person' and status in ('queued', 'running')
     ) busy where users.id = coalesce($1, users.id) limit 1`,
    [ownerId],
  );
  return rowCount === 1;
}

/** A model that is not set up is for the run to report. */
const sharesModel = ({ models }: Agent, { request }: RunState) =>
  models.resolve({ role: request.role, id: request.model }).then(mayBeLocal, () => false);

/** A step waits for its user's runs, and on a local model for everyone's. */
export async function shouldYield(agent: Agent, run: RunState, ownerId: string): Promise<boolean> {
  if (isOver(run) || run.cancel.signal.aborted) return false;
  return arePeopleAtWork(agent.db, (await sharesModel(agent, run)) ? undefined : ownerId);
}

const watched = new WeakSet<Scope>();

/** Drops the model call in flight when a person writes, so that their run does not queue behind it. */
async function watch(scope: Scope) {
  const { agent, session, run, signal } = scope;
  while (session.runs.has(run.id) && !signal.aborted) {
    if (run.recovery.awaitingModel && (await arePeopleAtWork(agent.db))) scope.pause();
    await sleep(LOOK_EVERY_MS);
  }
}

/** A hook. It pauses the run, since to wait here would take up a place that the person's run may need. */
export async function preempt(scope: Scope): Promise<void> {
  const { agent, run, log, signal } = scope;
  if (isOver(run)) return;
  if (await shouldYield(agent, run, log.ownerId)) scope.pause();
  signal.throwIfAborted();
  if (watched.has(scope) || !(await sharesModel(agent, run))) return;
  watched.add(scope);
  watch(scope).catch((error) => signal.aborted || report('watching for people', error));
}

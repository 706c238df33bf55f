import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@/db/database';
import { isOver } from '@/lib/agent/run-state';
import type { Scope } from '@/lib/agent/scope';
import { report } from '@/lib/errors';

const LOOK_EVERY_MS = 250;

/** These may serve one request at a time. */
const LOCAL_MODEL = /^(embedded|ollama|custom)\//;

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

const watched = new WeakSet<Scope>();

/** Drops the model call in flight when a person writes, so that their run does not queue behind it. */
async function watch(scope: Scope) {
  const { agent, session, run, signal } = scope;
  while (session.runs.has(run.id) && !signal.aborted) {
    if (run.awaitingModel && (await arePeopleAtWork(agent.db))) scope.pause();
    await sleep(LOOK_EVERY_MS);
  }
}

/** A hook. A step waits for its user's runs, and on a local model for everyone's. */
export async function giveWay(scope: Scope): Promise<void> {
  const { agent, run, log, signal } = scope;
  if (isOver(run)) return;
  const isLocal = LOCAL_MODEL.test((await agent.models.resolve({ role: run.request.role })).id);
  while (await arePeopleAtWork(agent.db, isLocal ? undefined : log.ownerId))
    await sleep(LOOK_EVERY_MS, undefined, { signal });
  if (!isLocal || watched.has(scope)) return;
  watched.add(scope);
  watch(scope).catch((error) => signal.aborted || report('watching for people', error));
}

import { and, count, eq, isNull, min, not } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import type { Viewer } from '@/lib/access/visible';
import { liveWorkers } from '@/lib/queue/presence';
import { ownerFor } from './filter';

/** The runs that have not ended, children among them, and the live workers. Only an admin is told where those run. */
export async function readQueue(db: Database, viewer: Viewer, user?: string) {
  const ownerId = viewer.role === 'admin' && !user ? undefined : ownerFor(viewer, user);
  const open = await db
    .select({ status: runs.status, runs: count(), since: min(runs.createdAt) })
    .from(runs)
    .where(and(not(runs.indexed), isNull(runs.finishedAt), ownerId ? eq(runs.ownerId, ownerId) : undefined))
    .groupBy(runs.status);
  const [queued, running, waiting] = ['queued', 'running', 'waiting'].map((name) =>
    open.find(({ status }) => status === name),
  );
  const workers = await liveWorkers(db);
  return {
    queued: queued?.runs ?? 0,
    running: running?.runs ?? 0,
    waiting: waiting?.runs ?? 0,
    oldestQueuedAt: queued?.since?.toISOString() ?? null,
    workerCount: workers.length,
    workers: viewer.role === 'admin' ? workers : [],
  };
}

export type Queue = Awaited<ReturnType<typeof readQueue>>;

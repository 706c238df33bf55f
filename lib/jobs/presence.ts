import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { eq, not, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { workers } from '@/db/schema/workers';
import { repeat } from './repeat';

const EVERY_MS = 10_000;
const ALIVE = sql`(${workers.seenAt} > now() - interval '30 seconds')`;

export const liveWorkers = (db: Database) =>
  db
    .select({ host: workers.host, pid: workers.pid, sessions: workers.sessions, capacity: workers.capacity })
    .from(workers)
    .where(ALIVE)
    .orderBy(workers.host, workers.pid);

/** Lists this worker among the live ones. Gives the function that takes it off. */
export async function announceWorker(db: Database, capacity: number, sessions: () => number) {
  const self = { id: randomUUID(), host: hostname(), pid: process.pid, capacity };
  function announce() {
    const set = { sessions: sessions(), seenAt: sql`now()` };
    return db
      .insert(workers)
      .values({ ...self, ...set })
      .onConflictDoUpdate({ target: workers.id, set });
  }
  // The embedded database's lock means that no other worker lives.
  await db.delete(workers).where(db.kind === 'embedded' ? undefined : not(ALIVE));
  await announce();
  const stop = repeat('announcing the worker', EVERY_MS, announce);
  return async () => {
    await stop();
    await db.delete(workers).where(eq(workers.id, self.id));
  };
}

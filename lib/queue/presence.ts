import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { eq, not, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { workers } from '@/db/schema/workers';
import { report } from '@/lib/base/errors';

const EVERY_MS = 10_000;
const ALIVE = sql`(${workers.seenAt} > now() - interval '30 seconds')`;

export const liveWorkers = (db: Database) =>
  db
    .select({ host: workers.host, pid: workers.pid, sessions: workers.sessions, capacity: workers.capacity })
    .from(workers)
    .where(db.kind === 'embedded' ? undefined : ALIVE)
    .orderBy(workers.host, workers.pid);

/** Lists this worker among the live ones. Gives the function that takes it off. */
export async function announceWorker(db: Database, capacity: number, sessions: () => number) {
  const self = { id: randomUUID(), host: hostname(), pid: process.pid, capacity };
  let announced: number | undefined;
  async function announce() {
    const set = { sessions: sessions(), seenAt: sql`now()` };
    // On the embedded database whoever asks is this very process, which need not show that it lives.
    if (db.kind === 'embedded' && set.sessions === announced) return;
    await db
      .insert(workers)
      .values({ ...self, ...set })
      .onConflictDoUpdate({ target: workers.id, set });
    announced = set.sessions;
  }
  // The embedded database's lock means that no other worker lives.
  await db.delete(workers).where(db.kind === 'embedded' ? undefined : not(ALIVE));
  await announce();
  const timer = setInterval(() => announce().catch((error) => report('announcing the worker', error)), EVERY_MS);
  return async () => {
    clearInterval(timer);
    await db
      .delete(workers)
      .where(eq(workers.id, self.id))
      .catch((error) => report('withdrawing the worker', error));
  };
}

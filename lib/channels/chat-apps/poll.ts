import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, isNull, lt, or, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { chatApps } from '@/db/schema/chat-apps';
import type { Bots } from './bots';

const PAUSE_AFTER_FAILURE_MS = 5000;

/** A service takes one poller at a time, so a process first takes a lease that outlasts its poll. */
export function createPoller(db: Database, bots: Bots) {
  const { name, poller, pollerUntil } = chatApps;
  const self = randomUUID();

  async function pollApp(app: string, signal: AbortSignal) {
    const { poll } = await bots.get(app);
    if (!poll) return;
    const { rowCount } = await db
      .update(chatApps)
      .set({ poller: self, pollerUntil: sql`now() + interval '40 seconds'` })
      .where(and(eq(name, app), or(isNull(poller), eq(poller, self), lt(pollerUntil, sql`now()`))));
    if (!rowCount) return;
    await poll(signal);
    await db.update(chatApps).set({ error: null }).where(eq(name, app));
  }

  async function noteFailure(app: string, failure: unknown, signal: AbortSignal) {
    if (signal.aborted) return;
    await db
      .update(chatApps)
      .set({ error: bots.causeOf(failure) })
      .where(eq(name, app));
    await sleep(PAUSE_AFTER_FAILURE_MS, undefined, { signal });
  }

  return {
    async poll(signal: AbortSignal): Promise<void> {
      const apps = await db.select({ app: name }).from(chatApps);
      await Promise.all(apps.map(({ app }) => pollApp(app, signal).catch((error) => noteFailure(app, error, signal))));
    },
    async release(): Promise<void> {
      await db.update(chatApps).set({ poller: null }).where(eq(poller, self));
    },
  };
}

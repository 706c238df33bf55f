import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, isNotNull } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { chatApps } from '@/db/schema/chat-apps';
import type { Job } from '@/lib/queue/queue';
import type { Bots } from './bots';

/** For a proxy that answers a long poll at once. */
const SHORTEST_POLL_MS = 500;
const PAUSE_AFTER_FAILURE_MS = 5000;

const isOn = eq(chatApps.paused, false);

/** A service takes one poller at a time, which is the worker that holds the app's job. */
export const pollJob = (db: Database, bots: Bots): Job => ({
  async keys() {
    const apps = await db.select({ name: chatApps.name }).from(chatApps).where(isOn);
    return apps.map(({ name }) => name);
  },
  async run(signal, app) {
    const isIt = and(eq(chatApps.name, app), isOn);
    try {
      for (let isFirst = true; !signal.aborted; isFirst = false) {
        const { poll } = await bots.get(app);
        if (!poll) return;
        await Promise.all([poll(signal), sleep(SHORTEST_POLL_MS)]);
        if (isFirst)
          await db
            .update(chatApps)
            .set({ error: null })
            .where(and(isIt, isNotNull(chatApps.error)));
      }
    } catch (failure) {
      if (signal.aborted) return;
      const { rowCount: isSetUp } = await db
        .update(chatApps)
        .set({ error: bots.causeOf(failure) })
        .where(isIt);
      return isSetUp && new Date(Date.now() + PAUSE_AFTER_FAILURE_MS);
    }
  },
});

import { and, eq } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { deriveAnew } from '@/lib/log/derived/derive';
import { readEvents } from '@/lib/log/read';
import { runSummaries } from '@/lib/log/run-summary';

const PAGE = 250;

const dateOf = (time: string | null) => (time ? new Date(time) : null);

async function refoldSession(db: Database, sessionId: string) {
  const { summarize } = runSummaries();
  for (let after: number | undefined = 0; after !== undefined; ) {
    const events = await readEvents(db, sessionId, { after, limit: PAGE });
    for (const event of events) {
      const summary = summarize(event);
      if (event.type !== 'run.finished') continue;
      await db
        .update(runs)
        .set({ ...summary, startedAt: dateOf(summary.startedAt), finishedAt: dateOf(summary.finishedAt) })
        // A branch holds copies of turns whose rows are another session's.
        .where(and(eq(runs.id, event.runId), eq(runs.sessionId, sessionId)));
    }
    after = events[PAGE - 1]?.seq;
  }
}

/** Makes each ended run's row and all that is derived from it anew from the log, to show that the log is enough. */
export async function rebuildDerived(db: Database): Promise<void> {
  for (const { id } of (await db.raw<{ id: string }>('select id from sessions')).rows) await refoldSession(db, id);
  await deriveAnew(db);
}

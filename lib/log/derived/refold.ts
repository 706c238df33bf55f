import { and, eq } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { readEvents } from '../read';
import { runSummaries } from '../run-summary';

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

/** Writes each ended run's row anew from its events. A run under way is its worker's, which does the same as it goes. */
export async function refoldRuns(db: Database, signal?: AbortSignal): Promise<void> {
  for (let after: string | undefined = '00000000-0000-0000-0000-000000000000'; after && !signal?.aborted; ) {
    const { rows }: { rows: { id: string }[] } = await db.raw(
      'select id from sessions where id > $1 order by id limit $2',
      [after, PAGE],
    );
    for (const { id } of rows) await refoldSession(db, id);
    after = rows.at(-1)?.id;
  }
}

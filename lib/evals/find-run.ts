import { and, eq } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { type Viewer, visibleTo } from '@/lib/access/visible';
import { AppError } from '@/lib/errors';
import type { RunRow } from '@/lib/log/events';

/** A turn of a session that has ended, which is what can be labelled, judged or made a case. */
export async function findEndedTurn(db: Database, viewer: Viewer, id: string): Promise<RunRow> {
  const [run] = await db
    .select()
    .from(runs)
    .where(and(eq(runs.id, id), visibleTo(viewer, runs.ownerId)));
  if (!run) throw new AppError('not_found', 'no_run');
  if (run.role !== 'main') throw new AppError('conflict', 'not_a_chat_run', { role: run.role });
  if (!run.finishedAt) throw new AppError('conflict', 'run_not_ended');
  return run;
}

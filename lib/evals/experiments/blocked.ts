import { and, eq, isNotNull } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { Failure } from '@/lib/errors';
import type { RunRow } from '@/lib/log/events';

/** What says nothing of the answers, such as a spent limit. It stops the experiment, which can be resumed. */
export class ExperimentBlocked extends Failure {}

/** The model could not be asked. A request that it refuses, or a reply that is empty or endless, is the arm's failure. */
const CODES = new Set([
  'daily_limit',
  'no_model',
  'model_not_set_up',
  'model_not_found',
  'model_unauthorized',
  'model_no_credit',
  'model_rate_limited',
  'model_unavailable',
  'model_stalled',
  'model_cut_off',
]);

export function checkRun({ error }: Pick<RunRow, 'error'>): void {
  if (error && CODES.has(error.code)) throw new ExperimentBlocked(error);
}

/** A run goes on without a child that failed, and its answer may then be wrong for that reason alone. */
export async function checkChildren(db: Database, { id }: RunRow): Promise<void> {
  const children = await db
    .select({ error: runs.error })
    .from(runs)
    .where(and(eq(runs.rootId, id), isNotNull(runs.parentId)));
  children.forEach(checkRun);
}

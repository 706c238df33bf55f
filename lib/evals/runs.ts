import { and, asc, eq, isNotNull } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { runs } from '@/db/schema/log';
import { AppError } from '@/lib/base/errors';
import { type Viewer, visibleTo } from '@/lib/base/visibility';
import { callsOf, type EventOf, type LogEvent, type RunRow } from '@/lib/log/events';
import { type RunPlace, readRunEvents } from '@/lib/log/read';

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

export type MadeCall = EventOf<'tool.finished'>['data'] & { input: unknown };

function inputsIn({ type, data }: LogEvent): [string, unknown][] {
  if (type === 'model.responded') return callsOf(data.content).map(({ id, input }) => [id, input]);
  if (type === 'engine.called') return [[data.id, data.input]];
  return type === 'tool.started' && data.parentId ? [[data.callId, data.input]] : [];
}

/** Oldest first. */
export const descendantsOf = (db: Database, { id }: Pick<RunRow, 'id'>) =>
  db
    .select()
    .from(runs)
    .where(and(eq(runs.rootId, id), isNotNull(runs.parentId)))
    .orderBy(asc(runs.createdAt));

/** Every call that a run and its descendants made, with how it ended. */
export async function callsMadeBy(db: Database, run: RunPlace): Promise<MadeCall[]> {
  const events: LogEvent[] = [];
  for (const each of [run, ...(await descendantsOf(db, run))]) events.push(...(await readRunEvents(db, each)));
  const inputs = new Map(events.flatMap(inputsIn));
  return events.flatMap(({ type, data }) =>
    type === 'tool.finished' || type === 'tool.reported' ? { ...data, input: inputs.get(data.callId) } : [],
  );
}

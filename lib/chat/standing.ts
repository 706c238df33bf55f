import { and, asc, desc, eq } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { events } from '@/db/schema/log';
import { checklistOf } from '@/lib/agent/workflows/progress';
import type { EventOf, LogEvent, RunRow } from '@/lib/log/events';

/** A session's events of one type, oldest first, or only the last of them. */
async function eventsOfType<Type extends LogEvent['type']>(
  db: Database,
  sessionId: string,
  type: Type,
  which: 'all' | 'last',
) {
  const query = db
    .select({ runId: events.runId, data: events.data })
    .from(events)
    .where(and(eq(events.sessionId, sessionId), eq(events.type, type)));
  const rows = await (which === 'all' ? query.orderBy(asc(events.seq)) : query.orderBy(desc(events.seq)).limit(1));
  return rows as { runId: string; data: EventOf<Type>['data'] }[];
}

/** The queued runs that asked to steer. The newest may still be in the inbox. */
async function askingToSteer(db: Database, sessionId: string, runs: RunRow[]): Promise<string[]> {
  const queued = runs.filter(({ status }) => status === 'queued').map(({ id }) => id);
  if (!queued.length) return [];
  const asked = `session_id = $1 and run_id = any($2) and type = 'run.queued' and data ->> 'steers' = 'true'`;
  const { rows } = await db.raw<{ run_id: string }>(
    `select run_id from events where ${asked} union select run_id from inbox where ${asked}`,
    [sessionId, queued],
  );
  return rows.map((row) => row.run_id);
}

/** What a chat shows beside its answers, and its runs' rows do not hold. */
export async function readStanding(db: Database, sessionId: string, runs: RunRow[]) {
  const [[request], [list], [moved], steered, steering] = await Promise.all([
    eventsOfType(db, sessionId, 'model.requested', 'last'),
    eventsOfType(db, sessionId, 'tasks.updated', 'last'),
    eventsOfType(db, sessionId, 'workflow.changed', 'last'),
    eventsOfType(db, sessionId, 'run.steered', 'all'),
    askingToSteer(db, sessionId, runs),
  ]);
  const tasks = list?.data.tasks ?? [];
  const lastTurn = runs.findLast(({ startedAt }) => startedAt);
  // A list that is all done is of no more use once the chat has moved on.
  const matters = list?.runId === lastTurn?.id || tasks.some(({ status }) => status !== 'done');
  const place = moved && (moved.runId === lastTurn?.id || moved.data.status === 'active') ? moved.data : undefined;
  return {
    workflow: place && place.status !== 'cancelled' ? { name: place.name, steps: checklistOf(place) } : null,
    context: request?.data.context ?? null,
    tasks: matters ? tasks : [],
    steeringOf: (runId: string) => ({
      /** It waits to be taken in by the run before it. */
      steers: steering.includes(runId),
      /** The messages that it took in. */
      takenIn: steered.filter((event) => event.runId === runId).map(({ data }) => data.text),
    }),
  };
}

import { randomUUID } from 'node:crypto';
import type { JSONObject } from '@ai-sdk/provider';
import { and, eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { runs, sessions } from '@/db/schema/log';
import { createRun } from '@/lib/agent/create-run';
import { AppError } from '@/lib/base/errors';
import type { RunRequest, RunRow } from '@/lib/log/events';
import type { Backend } from '@/lib/queue/queue';

type Reading = Pick<RunRequest, 'role' | 'origin' | 'message' | 'model'> & { title: string; shape: z.ZodObject };

/**
 * Starts a run that reads another and ends with a value, and gives its id. There is one for each title, unless it failed.
 * It is no child, so it counts in no run's usage. Its session is no chat, and is deleted with the source's.
 */
export function startReaderRun(backend: Backend, source: RunRow, { title, shape, ...what }: Reading): Promise<string> {
  const { db } = backend;
  const { ownerId, asOf } = source;
  return db.transaction(async () => {
    const [home] = await db.select().from(sessions).where(eq(sessions.id, source.sessionId)).for('update');
    if (!home) throw new AppError('not_found', 'no_run');
    const rootId = home.rootId ?? home.id;
    const [earlier] = await db
      .select({ id: runs.id })
      .from(sessions)
      .innerJoin(runs, eq(runs.sessionId, sessions.id))
      .where(
        and(
          eq(sessions.rootId, rootId),
          eq(sessions.title, title),
          inArray(runs.status, ['queued', 'running', 'completed']),
        ),
      );
    if (earlier) return earlier.id;

    const [id, sessionId] = [randomUUID(), randomUUID()];
    await db.insert(sessions).values({ id: sessionId, threadId: sessionId, rootId, ownerId, title, asOf });
    const schema = z.toJSONSchema(shape, { io: 'input' }) as JSONObject;
    const request = { ...what, rootId: id, parentId: null, callId: null, schema, asOf: asOf ?? undefined };
    await createRun(backend, { id, ownerId, sessionId, request });
    return id;
  });
}

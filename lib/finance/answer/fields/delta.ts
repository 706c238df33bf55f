// δ hands the finished answer to a run that has no tools and ends with a value.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { JSONObject } from '@ai-sdk/provider';
import { and, eq, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { packageFile } from '@/db/package-file';
import { runs, sessions } from '@/db/schema/log';
import { sharedPrompt } from '@/lib/agent/context/requests';
import type { Role } from '@/lib/agent/scope';
import type { Toolbox } from '@/lib/agent/tools/toolbox';
import { AppError } from '@/lib/errors';
import type { Backend } from '@/lib/jobs/queue';
import type { RunRow } from '@/lib/log/events';
import { awaitRun } from '@/lib/log/runs';
import { deliver } from '@/lib/sessions/deliver';
import { type Reader, worded } from './shape';

const WAIT_SECONDS = 120;
const NO_TOOLS: Toolbox = new Map();

export const extractorRole = (hooks: Role['hooks']): Role => ({
  instructions: sharedPrompt(readFileSync(packageFile('lib/finance/answer/fields/extractor.md'), 'utf8').trim()),
  layers: [],
  tools: async () => NO_TOOLS,
  output: { shape: worded, tries: 3, alone: true },
  hooks,
});

/** An answer is read once, unless that failed. The reading's session is no chat, and is deleted with the answer's. */
function readingOf(backend: Backend, source: RunRow): Promise<string> {
  const { db } = backend;
  const { ownerId, asOf, model } = source;
  return db.transaction(async () => {
    const [home] = await db.select().from(sessions).where(eq(sessions.id, source.sessionId)).for('update');
    if (!home) throw new AppError('not_found', 'There is no such run.');
    const rootId = home.rootId ?? home.id;
    const title = `Fields of ${source.id}`;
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

    const [id, sessionId, createdAt] = [randomUUID(), randomUUID(), new Date()];
    const message = `<question>\n${source.message}\n</question>\n\n<answer>\n${source.answer}\n</answer>`;
    const row = { role: 'extractor', origin: 'projection', rootId: id, parentId: null, callId: null, message } as const;
    await db.insert(sessions).values({ id: sessionId, threadId: sessionId, rootId, ownerId, title, asOf });
    await db.insert(runs).values({ ...row, id, sessionId, ownerId, asOf, createdAt });
    const schema = z.toJSONSchema(worded, { io: 'input' }) as JSONObject;
    const data = {
      ...row,
      schema,
      model: model ?? undefined,
      asOf: asOf ?? undefined,
      submittedAt: createdAt.toISOString(),
    };
    await deliver(backend, ownerId, sessionId, { runId: id, type: 'run.queued', data });
    return id;
  });
}

export const delta =
  (backend: Backend, signal: AbortSignal): Reader =>
  async (source) => {
    const id = await readingOf(backend, source);
    const { status, output, error } = await awaitRun(backend, source.ownerId, id, WAIT_SECONDS, signal);
    if (status === 'completed') return worded.parse(output);
    const cause = error?.message ?? `It is ${status}. Ask again.`;
    throw new AppError('source_failed', `The run ${id} has given no fields. ${cause}`);
  };

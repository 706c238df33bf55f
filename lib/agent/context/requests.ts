import { createHash } from 'node:crypto';
import type { LanguageModelV4FunctionTool } from '@ai-sdk/provider';
import { and, asc, eq, gte, inArray } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { events, prompts } from '@/db/schema/log';
import { AppError } from '@/lib/base/errors';
import type { LogEvent, RunRow } from '@/lib/log/events';
import { readEvents } from '@/lib/log/read';
import type { ModelRequest } from '../models/model';
import { historyOf, promptOf } from './history';

/** Instructions or a tool set: the part of a request that is stored once and named by its hash. */
export function sharedPrompt<Content>(content: Content) {
  const json = JSON.stringify(content);
  const hash = createHash('sha256').update(json).digest('base64url').slice(0, 22);
  const storedFor = new Set<string>();
  async function store(db: Database, ownerId: string) {
    if (storedFor.has(ownerId)) return;
    await db.raw('insert into prompts (owner_id, hash, content) values ($1, $2, $3) on conflict do nothing', [
      ownerId,
      hash,
      json,
    ]);
    storedFor.add(ownerId);
  }
  return { content, hash, bytes: Buffer.byteLength(json), store };
}

/** Gives the instructions or the tool set that has a hash, of those that these events name. */
export async function readPrompts(db: Database, ownerId: string, log: LogEvent[]) {
  const hashes = log.flatMap(({ type, data }) =>
    type === 'context.configured' ? [data.instructions, data.tools] : [],
  );
  const stored = await db
    .select()
    .from(prompts)
    .where(and(eq(prompts.ownerId, ownerId), inArray(prompts.hash, hashes)));
  return (hash: string) => stored.find((prompt) => prompt.hash === hash)?.content;
}

/** A run's n-th request, counting from 1 and counting each attempt, exactly as the model was given it. */
export async function rebuildRequest(db: Database, run: RunRow, n: number): Promise<ModelRequest & { model: string }> {
  const [place] = await db
    .select({ seq: events.seq })
    .from(events)
    .where(
      and(
        eq(events.sessionId, run.sessionId),
        gte(events.seq, run.firstSeq ?? 0),
        eq(events.runId, run.id),
        eq(events.type, 'model.requested'),
      ),
    )
    .orderBy(asc(events.seq))
    .offset(n - 1)
    .limit(1);
  const past = place ? await readEvents(db, run.sessionId, { through: place.seq }) : [];
  const requested = past.findLast((event) => event.type === 'model.requested');
  const configured = past.findLast((event) => event.type === 'context.configured');
  if (!requested || !configured) throw new AppError('not_found', 'no_request', { n });

  const { model, instructions, tools } = configured.data;
  const contentOf = await readPrompts(db, run.ownerId, [configured]);
  return {
    model,
    ...promptOf(historyOf(past), contentOf(instructions) as string),
    tools: contentOf(tools) as LanguageModelV4FunctionTool[],
    toolChoice: requested.data.toolChoice,
  };
}

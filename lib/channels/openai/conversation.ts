// The protocol has no sessions: each request brings the whole conversation. This finds the session that holds it.

import { createHash } from 'node:crypto';
import { and, desc, eq, sql } from 'drizzle-orm';
import { completions } from '@/db/schema/channels';
import { runs } from '@/db/schema/log';
import { AppError } from '@/lib/base/errors';
import { issuesOf } from '@/lib/base/issues';
import { wellFormed } from '@/lib/base/text';
import type { Backend } from '@/lib/queue/queue';
import { submission, submit } from '@/lib/sessions/submit';
import { type CompletionRequest, type Message, schemaOf } from './request';

const MAX_EARLIER_LENGTH = 400_000;

const digestOf = (messages: Message[]) =>
  createHash('sha256')
    .update(JSON.stringify(messages.filter(({ role }) => role !== 'assistant')))
    .digest('base64url');

/** The session whose last turn these messages end with. */
async function sessionOf({ db }: Backend, ownerId: string, earlier: Message[]): Promise<string | undefined> {
  const last = earlier.at(-1);
  if (last?.role !== 'assistant') return undefined;
  const isLatest = sql`not exists(select from runs later where later.session_id = runs.session_id and later.created_at > runs.created_at)`;
  const candidates = await db
    .select({ sessionId: runs.sessionId, answer: runs.answer, status: runs.status })
    .from(completions)
    .innerJoin(runs, eq(runs.id, completions.runId))
    .where(and(eq(completions.digest, digestOf(earlier)), eq(runs.ownerId, ownerId), isLatest))
    .orderBy(desc(runs.createdAt))
    .limit(20);
  const said = last.content.trim();
  return candidates.find(
    ({ answer, status }) => status === 'waiting' || (answer !== null && said.endsWith(answer.trim())),
  )?.sessionId;
}

/** What came before, for a new session. Nothing shows where an assistant's words came from, so they are outside text. */
function prefaceOf(earlier: Message[], ownWords: string) {
  if (!earlier.length) return undefined;
  const text = wellFormed(earlier.map(({ role, content }) => `${role}: ${content}`).join('\n\n'));
  if (text.length > MAX_EARLIER_LENGTH)
    throw new AppError('too_large', 'history_too_long', { max: MAX_EARLIER_LENGTH });
  return {
    preface: `[The conversation so far:\n${text}]`,
    outsideText: earlier.some(({ role }) => role === 'assistant'),
    ownWords,
  };
}

export async function submitCompletion(
  backend: Backend,
  ownerId: string,
  request: CompletionRequest,
  idempotencyKey?: string,
) {
  const { db } = backend;
  const earlier = request.messages.slice(0, -1);
  const { data: message, error } = submission.shape.message.safeParse(request.messages.at(-1)?.content);
  if (error)
    throw new AppError('bad_request', 'about', { subject: `messages.${earlier.length}`, cause: issuesOf(error) });
  return db.transaction(async () => {
    const sessionId = await sessionOf(backend, ownerId, earlier);
    const preface = sessionId ? undefined : prefaceOf(earlier, message);
    const input = { message, sessionId, ...preface, schema: schemaOf(request), channel: 'openai', idempotencyKey };
    const run = await submit(backend, ownerId, input);
    await db
      .insert(completions)
      .values({ runId: run.id, digest: digestOf(request.messages) })
      .onConflictDoNothing();
    return run;
  });
}

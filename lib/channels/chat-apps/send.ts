import { and, asc, desc, eq, inArray, isNotNull, isNull, lt, or } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { users } from '@/db/schema/access';
import { type ChatReply, chatReplies, type Pairing, pairings } from '@/db/schema/chat-apps';
import { approvals } from '@/db/schema/guardrails';
import { runs } from '@/db/schema/log';
import { replyOf } from '@/lib/channels/reply';
import { AppError } from '@/lib/errors';
import { plainText } from '@/lib/finance/answer/plain-text';
import { findRun } from '@/lib/log/runs';
import { appNamed } from './apps/apps';
import type { Parts } from './receive';
import { queueRequests, requestText } from './requests';
import { split } from './split';
import { wordsFor } from './words';

/** Longer than one part can take. After it, a reply whose sender died is taken up by another. */
const LEASE_MS = 45_000;
const MAX_ATTEMPTS = 30;
const MAX_PAUSE_SECONDS = 300;
/** Far longer than any service goes on repeating a delivery. */
const KEEP_MS = 7 * 86_400_000;

const isOwed = and(isNotNull(chatReplies.dueAt), eq(users.disabled, false));

async function textOf(parts: Parts, { text, approvalId, runId }: ChatReply, pairing: Pairing): Promise<string> {
  const words = wordsFor(pairing);
  if (approvalId) {
    const [approval] = await parts.db.select().from(approvals).where(eq(approvals.id, approvalId));
    return approval?.status === 'pending' ? requestText(approval, words) : '';
  }
  if (!runId) return text ?? '';
  const run = await findRun(parts.db, pairing.ownerId, runId);
  if (run.stopReason === 'superseded') return '';
  if (run.status === 'cancelled') return words.stopped;
  if (run.status === 'completed' && run.stopReason !== 'command') return plainText(run) || words.noAnswer;
  return replyOf(parts, run, '').catch((error) => {
    if (error instanceof AppError) return words.failed(error.message);
    throw error;
  });
}

/**
 * Goes on from the last part that was accepted. No service tells a repeat from a new message, so a part is noted before
 * it is sent. If its process dies then, the sender is told that a part may be missing, and it is not sent again.
 */
async function attempt(parts: Parts, reply: ChatReply, pairing: Pairing): Promise<void> {
  const { db, bots } = parts;
  const attempts = reply.attempts + 1;
  const update = (change: Partial<ChatReply>, attemptsSoFar = attempts) =>
    db
      .update(chatReplies)
      .set(change)
      .where(and(eq(chatReplies.id, reply.id), eq(chatReplies.attempts, attemptsSoFar)));
  const leased = () => ({ dueAt: new Date(Date.now() + LEASE_MS) });
  const noteError = (error: string | null) => db.update(pairings).set({ error }).where(eq(pairings.id, pairing.id));

  const isTaken = await db.transaction(async () => {
    const { rowCount } = await update({ attempts, sending: false, ...leased() }, reply.attempts);
    const notice = { key: `cut off ${reply.id} ${attempts}`, text: wordsFor(pairing).cutOff };
    if (rowCount && reply.sending) {
      await db.insert(chatReplies).values({ pairingId: pairing.id, threadId: reply.threadId, ...notice });
    }
    return rowCount;
  });
  if (!isTaken) return;
  let { sentParts } = reply;
  try {
    const bot = await bots.get(pairing.app);
    const texts = split(await textOf(parts, reply, pairing), appNamed(pairing.app).maxLength);
    for (const text of texts.slice(sentParts)) {
      // The pairing may be gone by now.
      if (!(await update({ sentParts: sentParts + 1, sending: true, ...leased() })).rowCount) return;
      await bot.send(reply.threadId, text);
      sentParts++;
    }
    await update({ dueAt: null, sending: false, text: null });
    if (pairing.error && texts.length) await noteError(null);
  } catch (error) {
    const asked = Number((error as { retryAfter?: number }).retryAfter) || 0;
    const seconds = Math.max(asked, Math.min(2 ** attempts, MAX_PAUSE_SECONDS));
    const dueAt = attempts < MAX_ATTEMPTS ? new Date(Date.now() + seconds * 1000) : null;
    await update({ sentParts, sending: false, dueAt });
    await noteError(bots.causeOf(error));
  }
}

/** For each sender, the reply that has been begun, or else the oldest that is ready. So their replies never interleave. */
const nextReplies = (db: Database) =>
  db
    .selectDistinctOn([chatReplies.pairingId], { reply: chatReplies, pairing: pairings })
    .from(chatReplies)
    .innerJoin(pairings, eq(pairings.id, chatReplies.pairingId))
    .innerJoin(users, eq(users.id, pairings.ownerId))
    .leftJoin(runs, eq(runs.id, chatReplies.runId))
    .where(and(isOwed, or(isNull(runs.id), isNotNull(runs.finishedAt))))
    .orderBy(chatReplies.pairingId, desc(chatReplies.attempts), asc(chatReplies.id));

/** Sends what is owed. It reads only tables, so it does not matter which process took the message, or whether it lives. */
export async function sendReplies(parts: Parts, signal: AbortSignal): Promise<void> {
  await queueRequests(parts.db);
  while (!signal.aborted) {
    const due = (await nextReplies(parts.db)).filter(({ reply }) => Number(reply.dueAt) <= Date.now());
    if (!due.length) return;
    await Promise.all(due.map(({ reply, pairing }) => attempt(parts, reply, pairing)));
  }
}

export async function showTyping({ db, bots }: Parts): Promise<void> {
  const waiting = await db
    .selectDistinct({ app: pairings.app, threadId: chatReplies.threadId })
    .from(chatReplies)
    .innerJoin(pairings, eq(pairings.id, chatReplies.pairingId))
    .innerJoin(users, eq(users.id, pairings.ownerId))
    .innerJoin(runs, eq(runs.id, chatReplies.runId))
    .where(and(isOwed, inArray(runs.status, ['queued', 'running'])));
  await Promise.allSettled(waiting.map(async ({ app, threadId }) => (await bots.get(app)).showTyping?.(threadId)));
}

export const forgetReplies = (db: Database) =>
  db
    .delete(chatReplies)
    .where(and(isNull(chatReplies.dueAt), lt(chatReplies.createdAt, new Date(Date.now() - KEEP_MS))));

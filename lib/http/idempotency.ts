import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, lt, sql } from 'drizzle-orm';
import { idempotencyKeys as keys } from '@/db/schema/idempotency';
import { decrypt, encrypt } from '@/lib/base/encryption';
import { AppError, report } from '@/lib/base/errors';
import type { Runtime } from '@/lib/runtime';
import { idempotencyKeyOf } from './body';

const POLL_MS = 100;

/** These store the key with their run, in its transaction. A kept reply would only show that run as it once was. */
const KEYED_BY_RUN = /^\/api\/v1\/(runs|chat\/completions)$/;

function digestOf({ url }: Request, body: unknown): string {
  const { pathname, search } = new URL(url);
  const sent = Buffer.isBuffer(body) ? body : JSON.stringify(body ?? null);
  return createHash('sha256').update(`${pathname}${search}\n`).update(sent).digest('base64url');
}

type Call = { runtime: Runtime; user: { id: string }; request: Request; body: unknown };

/**
 * Handles a request once for its `Idempotency-Key`: a repeat waits for the first and gets its reply. A failure frees
 * the key. The key is not claimed in the handler's transaction, because a handler may wait for the network.
 */
export async function handleOnce({ runtime, user, request, body }: Call, handle: () => unknown): Promise<unknown> {
  const key = idempotencyKeyOf(request);
  if (!key || KEYED_BY_RUN.test(new URL(request.url).pathname)) return handle();
  const { db, settings } = runtime;
  const digest = digestOf(request, body);
  const own = and(eq(keys.ownerId, user.id), eq(keys.key, key));

  await db.delete(keys).where(lt(keys.createdAt, sql`now() - interval '1 day'`));
  while (!(await db.insert(keys).values({ ownerId: user.id, key, digest }).onConflictDoNothing()).rowCount) {
    const isOverdue = sql<boolean>`${keys.createdAt} < now() - interval '1 minute'`;
    const [first] = await db.select({ digest: keys.digest, reply: keys.reply, isOverdue }).from(keys).where(own);
    if (first && first.digest !== digest) throw new AppError('conflict', 'key_reused');
    const reply = first?.reply && decrypt(settings.secret, first.reply);
    if (reply) return JSON.parse(reply);
    if (first?.isOverdue) throw new AppError('conflict', 'request_repeated');
    await sleep(POLL_MS);
  }

  let reply: string | undefined;
  try {
    const result = await handle();
    if (!(result instanceof Response)) reply = encrypt(settings.secret, JSON.stringify(result ?? {}));
    return result;
  } finally {
    // The caller is owed the outcome of what was done, whether or not it can be kept.
    const settling = reply ? db.update(keys).set({ reply }).where(own) : db.delete(keys).where(own);
    await settling.catch((error) => report('keeping a reply', error));
  }
}

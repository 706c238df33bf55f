import { and, eq, or } from 'drizzle-orm';
import { approvals } from '@/db/schema/guardrails';
import { runs } from '@/db/schema/log';
import { decisionIn } from '@/lib/agent/intake/short-replies';
import type { Approval } from '@/lib/log/events';
import type { Backend } from '@/lib/queue/queue';
import { decideApproval } from './approvals';
import type { Accepted, Submission } from './submit';

/** What a reply in words decides about this request, if anything. A question is answered, and not decided. */
export function decisionOn({ kind }: Approval, reply: string) {
  const decision = kind === 'question' ? undefined : decisionIn(reply);
  return decision === 'revise' && kind !== 'plan' ? undefined : decision;
}

/**
 * Takes a message such as "Yes, go ahead" as the decision that its session waits for, and gives the run that goes on.
 * Undefined for any other message, and where several requests wait, since it would be a guess which one it means.
 */
export async function decideByMessage(
  backend: Backend,
  ownerId: string,
  input: Submission,
): Promise<Accepted | undefined> {
  const { db } = backend;
  const { sessionId, message, idempotencyKey } = input;
  if (!sessionId || input.replaces || input.schema || !decisionIn(message)) return undefined;
  return db.transaction(async () => {
    await db.raw('select from sessions where id = $1 and owner_id = $2 for update', [sessionId, ownerId]);
    const isRepeat = idempotencyKey ? eq(approvals.idempotencyKey, idempotencyKey) : undefined;
    const found = await db
      .select({ approval: approvals, id: runs.rootId })
      .from(approvals)
      .innerJoin(runs, eq(runs.id, approvals.runId))
      .where(
        and(
          eq(approvals.sessionId, sessionId),
          eq(approvals.ownerId, ownerId),
          or(eq(approvals.status, 'pending'), isRepeat),
        ),
      );
    const earlier = found.find(({ approval }) => approval.status !== 'pending');
    if (earlier) return { id: earlier.id, sessionId };
    const [only, another] = found;
    const decision = only && !another && decisionOn(only.approval, message);
    // Sent again, the message that began a run must not approve what that run asks for.
    const began = idempotencyKey && and(eq(runs.ownerId, ownerId), eq(runs.idempotencyKey, idempotencyKey));
    if (!decision || (began && (await db.$count(runs, began)))) return undefined;
    const { id, revision } = only.approval;
    await decideApproval(backend, ownerId, id, { decision, revision, note: message });
    if (idempotencyKey) await db.update(approvals).set({ idempotencyKey }).where(eq(approvals.id, id));
    return { id: only.id, sessionId };
  });
}

// The worker's side of an approval. The person's side is in lib/sessions/approvals.ts.
import { randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import { approvals } from '@/db/schema/guardrails';
import { recordAudit } from '@/lib/access/audit';
import type { Approval, EventOf, ToolCall } from '@/lib/log/events';
import type { Scope } from '../scope';

const HOUR_MS = 3_600_000;

/** A person may come back to their own chat after a weekend. Nobody is watching any other run. */
const patienceMs = ({ run }: Scope) => (run.request.origin === 'person' ? 7 * 24 * HOUR_MS : HOUR_MS);

export function requestApproval(scope: Scope, call: ToolCall, reason: Approval['reason']): Promise<void> {
  const { agent, run, log } = scope;
  const kind = reason === 'question' ? 'question' : 'tool';
  const data = { id: randomUUID(), callId: call.id, kind, tool: call.name, reason, revision: 1 } as const;
  return log.commitWith(async () => {
    const place = { ownerId: log.ownerId, sessionId: log.sessionId, runId: run.id };
    await agent.db
      .insert(approvals)
      .values({ ...data, ...place, input: call.input, expiresAt: new Date(Date.now() + patienceMs(scope)) });
    return { runId: run.id, type: 'approval.requested', data };
  });
}

/** A run that ends while it waits leaves nothing to decide. */
export async function withdrawApproval({ agent: { db }, run: { pendingApproval } }: Scope): Promise<void> {
  if (!pendingApproval) return;
  await db.transaction(async () => {
    const [withdrawn] = await db
      .update(approvals)
      .set({ status: 'cancelled' })
      .where(and(eq(approvals.id, pendingApproval), eq(approvals.status, 'pending')))
      .returning({ ownerId: approvals.ownerId, runId: approvals.runId, target: approvals.tool });
    if (withdrawn) await recordAudit(db, { ...withdrawn, by: 'system', action: 'approval.cancelled' });
  });
}

const REFUSALS = {
  rejected: 'The user refused this call, so nothing ran. Do not try it again or work around it.',
  superseded: 'The user sent a new message in place of an answer, so nothing ran.',
  expired: 'Nobody answered in time, so nothing ran.',
  cancelled: 'The run was cancelled, so nothing ran.',
};

/** What the model is told of a decision that was not a yes. */
export function refusalOf({ status, note }: EventOf<'approval.decided'>['data']): string | undefined {
  if (status === 'approved') return undefined;
  return note ? `${REFUSALS[status]} They wrote: ${note}` : REFUSALS[status];
}

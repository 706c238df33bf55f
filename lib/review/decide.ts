import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { proposals } from '@/db/schema/review';
import { recordAudit } from '@/lib/access/audit';
import { AppError } from '@/lib/errors';
import { wellFormed } from '@/lib/text';
import type { ChangeKind, Proposal } from './changes/change';
import { MAX_CONTENT_LENGTH } from './propose-change';

export const proposalDecision = z.strictObject({
  decision: z.enum(['approve', 'reject', 'revert']),
  /** Later rounds read it. */
  note: z.string().trim().max(2000).transform(wellFormed).optional(),
  /** With `approve`: the admin's edit, in place of what was proposed. */
  content: z.string().max(MAX_CONTENT_LENGTH).transform(wellFormed).optional(),
});

type Decision = z.output<typeof proposalDecision>;

const OUTCOMES = { approve: 'approved', reject: 'rejected', revert: 'reverted' } as const;

async function approve(kind: ChangeKind, proposal: Proposal, edited = proposal.content) {
  const { content, target } = await kind.draft(proposal.ownerId, edited, proposal.target.memoryIds ?? []);
  if (target.name !== proposal.target.name)
    throw new AppError('bad_request', `content: the name must stay ${proposal.target.name}.`);
  if (!isDeepStrictEqual(target, proposal.target)) {
    throw new AppError('conflict', 'What this would change has changed since it was proposed. Nothing was applied.');
  }
  const proposedContent = content === proposal.content ? null : proposal.content;
  return { content, proposedContent, applied: await kind.apply({ ...proposal, content }), draftedIn: null };
}

/** The change, the proposal's new state and the audit row commit together. */
export function decideProposal(
  db: Database,
  kinds: Partial<Record<Proposal['kind'], ChangeKind>>,
  adminId: string,
  id: string,
  { decision, note, content }: Decision,
) {
  return db.transaction(async () => {
    const [proposal] = await db.select().from(proposals).where(eq(proposals.id, id)).for('update');
    const kind = proposal && kinds[proposal.kind];
    if (!proposal || !kind) throw new AppError('not_found', 'There is no such proposal.');
    if (proposal.status !== (decision === 'revert' ? 'approved' : 'pending')) {
      throw new AppError('conflict', `This proposal is ${proposal.status}, so it cannot be ${OUTCOMES[decision]}.`);
    }
    if (decision === 'revert') await kind.revert(proposal);
    const change = {
      status: OUTCOMES[decision],
      note: note || proposal.note,
      ...(decision === 'revert' ? { revertedAt: new Date() } : { decidedBy: adminId, decidedAt: new Date() }),
      ...(decision === 'approve' && (await approve(kind, proposal, content))),
    };
    await db.update(proposals).set(change).where(eq(proposals.id, id));
    await recordAudit(db, { ownerId: adminId, by: 'person', action: `proposal.${change.status}`, target: id });
    return { ...proposal, ...change };
  });
}

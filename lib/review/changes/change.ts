import type { Applied, proposals, Target } from '@/db/schema/review';

export type Proposal = typeof proposals.$inferSelect;

/** One kind of thing that a round can propose. Each function throws an `AppError` that names what stands in its way. */
export type ChangeKind = {
  /** Checks a change against the user's present state, and gives it in the form in which it would be stored. */
  draft(ownerId: string, content: string, replaces: number[]): Promise<{ content: string; target: Target }>;
  apply(proposal: Proposal): Promise<Applied>;
  revert(proposal: Proposal): Promise<void>;
};

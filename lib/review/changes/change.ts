import type { Applied, proposals, Target } from '@/db/schema/review';

export type Proposal = typeof proposals.$inferSelect;

/** One kind of thing that a round can propose. Each function throws an `AppError` that names what stands in its way. */
export type ChangeKind = {
  /** Where code writes the content. Then neither the reviewer nor an admin may. */
  write?(ownerId: string): Promise<string>;
  /** Checks a change against the user's present state, and gives it in the form in which it would be stored. */
  draft(ownerId: string, content: string, replaces: number[]): Promise<{ content: string; target: Target }>;
  apply(proposal: Proposal): Promise<Applied>;
  /** Checks that an approved change can be undone, and gives the function that undoes it. */
  undoing(proposal: Proposal): Promise<() => Promise<unknown>>;
};

export type ChangeKinds = Record<Proposal['kind'], ChangeKind>;

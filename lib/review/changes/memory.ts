import { factText, saysTheSame } from '@/lib/agent/memory/fact';
import type { Memory } from '@/lib/agent/memory/memory';
import { AppError } from '@/lib/errors';
import { describeIssues } from '@/lib/text';
import type { ChangeKind, Proposal } from './change';

const authorOf = ({ draftedIn }: Proposal) => ({ by: 'agent', runId: draftedIn ?? undefined }) as const;

export const memoryChange = (memory: Memory): ChangeKind => ({
  async draft(ownerId, given, memoryIds) {
    const { data: content, error } = factText.safeParse(given);
    if (error) throw new AppError('bad_request', `content: ${describeIssues(error)}`);
    const held = await memory.held(ownerId);
    const gone = memoryIds.find((id) => !held.some((fact) => fact.id === id));
    if (gone) throw new AppError('conflict', `Memory ${gone}, which this would replace, is no longer held.`);
    const twin = held.find(({ text }) => saysTheSame(text, content));
    if (twin) throw new AppError('conflict', `Memory ${twin.id} already says this.`);
    const replaced = held.filter(({ id }) => memoryIds.includes(id));
    return { content, target: { memoryIds, before: replaced.map(({ text }) => text).join('\n') } };
  },

  async apply(proposal) {
    const { ownerId, content: text, target } = proposal;
    const { id } = await memory.change(ownerId, authorOf(proposal), { kind: 'save', text, replaces: target.memoryIds });
    return { memoryId: id };
  },

  async revert(proposal) {
    const { ownerId, applied, target } = proposal;
    await memory.change(ownerId, authorOf(proposal), { kind: 'forget', ids: [applied?.memoryId ?? 0] });
    for (const id of target.memoryIds ?? []) await memory.change(ownerId, authorOf(proposal), { kind: 'restore', id });
  },
});

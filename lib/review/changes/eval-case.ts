import { and, eq } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { evalCases } from '@/db/schema/evals';
import { AppError } from '@/lib/errors';
import { parseCases } from '@/lib/evals/case-file';
import type { ChangeKind } from './change';

export const evalCaseChange = (db: Database): ChangeKind => ({
  async draft(ownerId, content) {
    const [only, ...more] = parseCases(content, 'content');
    if (!only || more.length) throw new AppError('bad_request', 'content: must hold exactly one case.');
    const taken = await db.$count(evalCases, and(eq(evalCases.ownerId, ownerId), eq(evalCases.name, only.name)));
    if (taken) throw new AppError('conflict', `There is already a case named ${only.name}.`);
    return { content, target: { name: only.name, before: '' } };
  },

  async apply({ ownerId, content: yaml, target: { name = '' }, evidence: drawnFrom }) {
    const [added] = await db
      .insert(evalCases)
      .values({ ownerId, name, yaml, drawnFrom })
      .returning({ id: evalCases.id });
    return { caseId: added?.id };
  },

  async undoing({ applied }) {
    return async () => applied?.caseId && db.delete(evalCases).where(eq(evalCases.id, applied.caseId));
  },
});

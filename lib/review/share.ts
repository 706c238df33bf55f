import { and, eq, ne, notExists } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { users } from '@/db/schema/access';
import { proposals } from '@/db/schema/review';
import type { Problem } from '@/i18n/problem';
import { AppError } from '@/lib/errors';
import { recordAudit } from '@/lib/log/audit';
import type { ChangeKind, ChangeKinds, Proposal } from './changes/change';
import { lockProposal } from './decide';

/** The copy has the lesson's words and none of its evidence, which is its first user's own. */
async function copyFor(db: Database, kind: ChangeKind, lesson: Proposal, ownerId: string, adminId: string) {
  const { content, target } = await kind.draft(ownerId, lesson.content, []);
  if (target.before && target.before !== lesson.target.before) throw new AppError('conflict', 'own_skill_version');
  const { id: sharedFrom, ...rest } = lesson;
  const copy = {
    ...rest,
    ownerId,
    sharedFrom,
    content,
    target,
    model: null,
    roundIds: [],
    evidence: [],
    note: null,
    decidedBy: adminId,
  };
  const applied = await kind.apply({ ...copy, id: sharedFrom });
  await db.insert(proposals).values({ ...copy, applied, createdAt: new Date(), decidedAt: new Date() });
}

/** Gives an approved lesson to each user who has not had it, and says whom it could not be given to. */
export function shareLesson(db: Database, kinds: ChangeKinds, adminId: string, id: string) {
  return db.transaction(async () => {
    const lesson = await lockProposal(db, id);
    if (lesson.status !== 'approved' || lesson.sharedFrom || (lesson.kind !== 'memory' && lesson.kind !== 'skill')) {
      throw new AppError('conflict', 'not_shareable');
    }
    const had = db
      .select({ id: proposals.id })
      .from(proposals)
      .where(and(eq(proposals.sharedFrom, id), eq(proposals.ownerId, users.id)));
    const others = await db
      .select()
      .from(users)
      .where(and(ne(users.id, lesson.ownerId), eq(users.disabled, false), notExists(had)))
      .orderBy(users.id);
    const skipped: { name: string; cause: string; causeDetail: Problem }[] = [];
    for (const user of others) {
      await copyFor(db, kinds[lesson.kind], lesson, user.id, adminId).catch((error) => {
        if (!(error instanceof AppError)) throw error;
        skipped.push({ name: user.name, cause: error.problem.message, causeDetail: error.problem });
      });
    }
    await recordAudit(db, { ownerId: adminId, by: 'person', action: 'proposal.shared', target: id });
    return { shared: others.length - skipped.length, skipped };
  });
}

export type Sharing = Awaited<ReturnType<typeof shareLesson>>;

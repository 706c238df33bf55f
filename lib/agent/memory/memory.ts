import { and, desc, eq, getTableColumns, gt, isNotNull, isNull, lt, notExists, or, type SQL, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { memories } from '@/db/schema/memory';
import { AppError } from '@/lib/base/errors';
import { pageOf } from '@/lib/base/paging';
import type { Store } from '@/lib/log/bus';
import { CAPACITY, sizeOf } from './fact';
import { type Author, type Change, changeMemory, heldFacts } from './write';

const { ownerId: _, ...stored } = getTableColumns(memories);

const columns = {
  ...stored,
  // Null once the chat has been deleted, so that nothing links to a trace that is gone.
  runId: sql<string | null>`(select runs.id from runs where runs.id = memories.run_id)`,
  archivedRunId: sql<string | null>`(select runs.id from runs where runs.id = memories.archived_run_id)`,
};

/** Short facts about each user, with where they came from. */
export function createMemory(store: Store) {
  const { db } = store;
  const select = (ownerId: string, ...conditions: (SQL | undefined)[]) =>
    db
      .select(columns)
      .from(memories)
      .where(and(eq(memories.ownerId, ownerId), ...conditions))
      .orderBy(desc(memories.id));

  /** All of it, newest first: the capacity keeps it to one page. */
  async function list(ownerId: string) {
    const items = await select(ownerId, isNull(memories.archivedAt));
    return { items, next: null, size: sizeOf(items), capacity: CAPACITY };
  }

  /** Each text once, and none that has come back. */
  async function archive(ownerId: string, { cursor, limit }: { cursor?: number; limit: number }) {
    const later = alias(memories, 'later');
    const returned = db
      .select({ id: later.id })
      .from(later)
      .where(and(eq(later.ownerId, ownerId), eq(later.text, memories.text), gt(later.id, memories.id)));
    const older = cursor ? lt(memories.id, cursor) : undefined;
    const rows = await select(ownerId, isNotNull(memories.archivedAt), notExists(returned), older).limit(limit + 1);
    return pageOf(rows, limit, (last) => String(last.id));
  }

  /** The fact and all that it was made from. */
  async function history(ownerId: string, id: number) {
    const lineage = sql`memories.id in (
      with recursive lineage (id) as (
        select ${id}::int union select unnest(sources) from memories source join lineage using (id)
      ) select id from lineage)`;
    const items = await select(ownerId, lineage);
    if (items[0]?.id !== id) throw new AppError('not_found', 'no_memory', { id });
    return { items, next: null };
  }

  async function asMarkdown(ownerId: string): Promise<string> {
    const lines = (await list(ownerId)).items.reverse().map(({ text, by, createdAt }) => {
      const plain = text.replace(/[\\`*_[\]<>&~]|^[#+-]|(?<=^\d+)[.)](?= )/g, '\\$&');
      return `- ${plain} _(${by}, ${createdAt.toISOString().slice(0, 10)})_\n`;
    });
    return `# Memory\n\n${lines.join('')}`;
  }

  return {
    list,
    archive,
    history,
    asMarkdown,
    held: (ownerId: string, asOf?: string) => heldFacts(db, ownerId, asOf),
    /** The facts that a run saved or archived, oldest first. */
    changedBy: async (ownerId: string, runId: string) =>
      (await select(ownerId, or(eq(memories.runId, runId), eq(memories.archivedRunId, runId)))).reverse(),
    change: (ownerId: string, author: Author, change: Change) => changeMemory(store, ownerId, author, change),
  };
}

export type Memory = ReturnType<typeof createMemory>;

import type { Database } from '@/db/database';
import { CAPACITY, factText, MAX_ID, saysTheSame, sizeOf } from '@/lib/agent/memory/fact';
import type { Memory } from '@/lib/agent/memory/memory';
import { privateTo } from '@/lib/agent/models/privacy';
import { AppError } from '@/lib/errors';
import { issuesOf } from '@/lib/issues';
import type { ChangeKind } from './change';

const AUTHOR = { by: 'review' } as const;

/** The facts in memory that a lesson has become, through corrections, merges and restorations. */
const HEIRS = `
  with recursive line (id) as (
    select id from memories where owner_id = $1 and id >= $2 and (id = $2 or text = $3)
    union select heir.id from memories heir join line on line.id = any(heir.sources) where heir.owner_id = $1
  ) select id, text from memories join line using (id) where archived_at is null`;

/** Those that the user has neither erased nor brought back since. */
const UNTOUCHED = `
  select id from memories fact where id = any($1) and not exists (
    select from memories where owner_id = fact.owner_id and text = fact.text and id > fact.id) order by id`;

export const memoryChange = (db: Database, memory: Memory): ChangeKind => ({
  async draft(ownerId, given, replaces) {
    const { data: content, error } = factText.safeParse(given);
    if (error) throw new AppError('bad_request', 'about', { subject: 'content', cause: issuesOf(error) });
    const held = await memory.held(ownerId);
    const gone = replaces.find((id) => !held.some((fact) => fact.id === id));
    if (gone) throw new AppError('conflict', 'memory_gone', { id: gone });
    const kept = held.filter(({ id }) => !replaces.includes(id));
    const replaced = held.filter(({ id }) => replaces.includes(id));
    const twin = (replaced.length > 1 ? kept : held).find(({ text }) => saysTheSame(text, content));
    if (twin) throw new AppError('conflict', 'memory_twin', { id: twin.id });
    // All users' facts draw their ids from one sequence, so only the longest is sure to fit.
    const excess = sizeOf([...kept, { id: MAX_ID, text: content }]) - CAPACITY;
    if (excess > 0) {
      throw new AppError('conflict', 'memory_needs_merging', { excess });
    }
    const memoryIds = replaced.map(({ id }) => id);
    return { content, target: { memoryIds, before: replaced.map(({ text }) => text).join('\n') } };
  },

  async apply({ ownerId, content: text, target, kind, model }) {
    // A recalibration is made by code, and quotes no chat.
    const author = { ...AUTHOR, privateTo: kind === 'memory' ? privateTo(model) : null };
    const { id } = await memory.change(ownerId, author, { kind: 'save', text, replaces: target.memoryIds });
    return { memoryId: id };
  },

  async undoing({ ownerId, content, applied, target }) {
    const heirs = await db.raw<{ id: number; text: string }>(HEIRS, [ownerId, applied?.memoryId, content]);
    const lesson = heirs.rows.find(({ text }) => saysTheSame(text, content));
    const [other] = heirs.rows;
    if (other && !lesson) {
      throw new AppError('conflict', 'lesson_changed', { text: other.text });
    }
    return async () => {
      // Whoever forgot the lesson did not ask for what it replaced.
      if (!lesson) return;
      await memory.change(ownerId, AUTHOR, { kind: 'forget', ids: [lesson.id] });
      const replaced = await db.raw<{ id: number }>(UNTOUCHED, [target.memoryIds]);
      for (const { id } of replaced.rows) await memory.change(ownerId, AUTHOR, { kind: 'restore', id });
    };
  },
});

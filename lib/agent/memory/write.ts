import { and, asc, eq, gt, inArray, isNotNull, isNull, lte, max, ne, or, sql } from 'drizzle-orm';
import { advisoryLock } from '@/db/advisory-lock';
import type { Database } from '@/db/database';
import { memories } from '@/db/schema/memory';
import { endOfDay } from '@/lib/base/days';
import { AppError, problem, together } from '@/lib/base/errors';
import { recordAudit } from '@/lib/log/audit';
import type { Store } from '@/lib/log/bus';
import { CAPACITY, saysTheSame, sizeOf } from './fact';

/** `privateTo` is the provider of the local chat that the change comes from. */
export type Author = ({ by: 'person' | 'review'; runId?: undefined } | { by: 'agent'; runId: string }) & {
  privateTo?: string | null;
};

export type Change =
  /** With `replaces` it corrects one fact, or merges several. */
  | { kind: 'save'; text: string; replaces?: number[] }
  | { kind: 'forget'; ids: number[] }
  | { kind: 'restore' | 'erase' | 'share'; id: number };

type Outcome = {
  status: 'added' | 'corrected' | 'merged' | 'restored' | 'forgotten' | 'erased' | 'shared' | 'already_known';
  id?: number;
  archived?: number[];
};

type Held = Awaited<ReturnType<typeof heldFacts>>;

/** `held` is what the author may see of `all`. */
type Writing = Store & { ownerId: string; author: Author; held: Held; all: Held };

export const isShownTo =
  (provider?: string | null) =>
  ({ privateTo }: Held[number]) =>
    !privateTo || privateTo === provider;

/** A fact that was corrected or merged since then still holds on that day. One that was forgotten stays forgotten. */
const heldAt = (time: Date) =>
  and(
    lte(memories.createdAt, time),
    or(isNull(memories.archivedAt), and(gt(memories.archivedAt, time), ne(memories.archivedAs, 'forgotten'))),
  );

export const heldFacts = (db: Database, ownerId: string, asOf?: string) =>
  db
    .select({ id: memories.id, text: memories.text, privateTo: memories.privateTo })
    .from(memories)
    .where(and(eq(memories.ownerId, ownerId), asOf ? heldAt(endOfDay(asOf)) : isNull(memories.archivedAt)))
    .orderBy(asc(memories.id));

async function findFact({ db, ownerId }: Writing, id: number) {
  const [fact] = await db
    .select()
    .from(memories)
    .where(and(eq(memories.ownerId, ownerId), eq(memories.id, id)));
  if (!fact) throw new AppError('not_found', 'no_memory', { id });
  return fact;
}

/** A change that names an archived fact was made from an old view of the memory. */
async function checkHeld(writing: Writing, ids: number[]) {
  const stale = ids.find((id) => !writing.held.some((fact) => fact.id === id));
  if (stale === undefined) return;
  const { archivedAs } = await findFact(writing, stale);
  if (!archivedAs) throw new AppError('not_found', 'no_memory', { id: stale });
  throw new AppError('conflict', 'memory_changed', { id: stale, change: archivedAs });
}

async function archive({ db, author }: Writing, ids: number[], archivedAs: 'corrected' | 'merged' | 'forgotten') {
  await db
    .update(memories)
    .set({ archivedAs, archivedBy: author.by, archivedRunId: author.runId, archivedAt: sql`clock_timestamp()` })
    .where(inArray(memories.id, ids));
}

function full({ author, held }: Writing, excess: number): AppError {
  const cause = problem('memory_full', { excess, capacity: CAPACITY });
  if (author.by !== 'agent') return new AppError('unprocessable', together([cause, problem('shorten_memory')]));
  const example = JSON.stringify({ text: 'One shorter fact.', replaces: held.slice(0, 2).map(({ id }) => id) });
  return new AppError(
    'unprocessable',
    cause,
    `${cause.message} Consolidate, then save it again: merge related memories into one, as in remember(${example}), and ` +
      "forget({ ids }) what no longer holds. Keep the meaning of the user's own rules. The originals are archived.",
  );
}

async function save(writing: Writing, given: string, named: number[]): Promise<Outcome> {
  const { db, secrets, ownerId, author, held, all } = writing;
  await checkHeld(writing, named);
  const text = secrets.redact(given);
  const twin = held.find((fact) => saysTheSame(fact.text, text));
  const replaced = [...new Set(twin ? [...named, twin.id] : named)];
  const rewords = named.length > 0 && twin?.text !== text;
  if (twin && replaced.length === 1 && !rewords) return { status: 'already_known', id: twin.id };

  // A fact that comes back keeps its earlier history.
  const [earlier] = await db
    .select({ id: max(memories.id) })
    .from(memories)
    .where(and(eq(memories.ownerId, ownerId), eq(memories.text, text), isNotNull(memories.archivedAt)));
  const sources = earlier?.id ? [...replaced, earlier.id] : replaced;
  const privateTo = author.privateTo ?? held.find((fact) => replaced.includes(fact.id) && fact.privateTo)?.privateTo;
  const added = await db
    .insert(memories)
    .values({ ownerId, text, sources, ...author, privateTo })
    .returning({ id: memories.id, text: memories.text });
  const excess = sizeOf([...all.filter(({ id }) => !replaced.includes(id)), ...added]) - CAPACITY;
  if (excess > 0) throw full(writing, excess);

  const id = added[0]?.id;
  if (!replaced.length) return { status: sources.length ? 'restored' : 'added', id };
  const status = replaced.length > 1 ? 'merged' : 'corrected';
  await archive(writing, replaced, status);
  return { status, id, archived: replaced };
}

async function apply(writing: Writing, change: Change): Promise<Outcome> {
  if (change.kind === 'save') return save(writing, change.text, change.replaces ?? []);
  if (change.kind === 'forget') {
    await checkHeld(writing, change.ids);
    await archive(writing, change.ids, 'forgotten');
    return { status: 'forgotten', archived: change.ids };
  }
  if (change.kind === 'share') {
    await checkHeld(writing, [change.id]);
    await writing.db.update(memories).set({ privateTo: null }).where(eq(memories.id, change.id));
    return { status: 'shared', id: change.id };
  }
  const { id, text, archivedAt, privateTo } = await findFact(writing, change.id);
  if (!archivedAt) throw new AppError('conflict', 'memory_not_archived', { id });
  if (change.kind === 'restore') return save({ ...writing, author: { ...writing.author, privateTo } }, text, []);
  await writing.db
    .delete(memories)
    .where(and(eq(memories.ownerId, writing.ownerId), eq(memories.text, text), isNotNull(memories.archivedAt)));
  return { status: 'erased', id };
}

/** The one writer. A user's changes take turns, whichever process makes them. */
export function changeMemory(store: Store, ownerId: string, author: Author, change: Change): Promise<Outcome> {
  const { db } = store;
  return db.transaction(async () => {
    await advisoryLock(db, 'memory', ownerId);
    const all = await heldFacts(db, ownerId);
    const held = author.by === 'agent' ? all.filter(isShownTo(author.privateTo)) : all;
    const outcome = await apply({ ...store, ownerId, author, held, all }, change);
    // The dispatcher audits the agent's, and the admin's decision a review's.
    if (author.by === 'person' && outcome.status !== 'already_known') {
      const target = String(outcome.id ?? outcome.archived);
      await recordAudit(db, { ownerId, by: 'person', action: `memory.${outcome.status}`, target });
    }
    return outcome;
  });
}

import { asc, getTableColumns } from 'drizzle-orm';
import { z } from 'zod';
import type { Database } from '@/db/database';
import { watches } from '@/db/schema/holdings';
import { today } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { recordAudit } from '@/lib/log/audit';
import { wellFormed } from '@/lib/text';
import { currentVersions, endVersions, lockHoldings } from '../portfolio/versions';

const MAX_WATCHES = 200;

const words = z.string().trim().max(2000).overwrite(wellFormed).optional();

/** What is left out stays as it was. */
export const watchChange = z.strictObject({
  thesis: words,
  disproof: words.describe('What would show the thesis to be wrong'),
  condition: z
    .union([z.strictObject({ op: z.enum(['above', 'below']), value: z.number().positive() }), z.literal('none')])
    .optional()
    .describe('A close that disproves it, as the symbol is quoted today'),
});

export type WatchChange = z.output<typeof watchChange>;

const { ownerId: _owner, createdAt: _created, endedAt: _ended, ...shown } = getTableColumns(watches);

export const watchesOf = (db: Database, ownerId: string, asOf?: string) =>
  db
    .select(shown)
    .from(watches)
    .where(currentVersions(watches, ownerId, asOf))
    .orderBy(asc(watches.symbol));

export type Watch = Awaited<ReturnType<typeof watchesOf>>[number];

/** Ends the symbol's entry, if it has one, and gives it. */
async function take(db: Database, ownerId: string, symbol: string) {
  await lockHoldings(db, ownerId);
  const all = await watchesOf(db, ownerId);
  const before = all.find((watch) => watch.symbol === symbol);
  if (before) await endVersions(db, watches, [before]);
  return { before, count: all.length };
}

/** Throws where the change may not be made to the entry that stands. */
type Check = (before: Watch) => void;

export const saveWatch = (db: Database, ownerId: string, symbol: string, change: WatchChange, check?: Check) =>
  db.transaction(async () => {
    const { before, count } = await take(db, ownerId, symbol);
    if (before) check?.(before);
    if (!before && count >= MAX_WATCHES) {
      throw new AppError('unprocessable', 'too_many_watches', { max: MAX_WATCHES });
    }
    const { thesis = before?.thesis ?? '', disproof = before?.disproof ?? '', condition: given } = change;
    const set = given === 'none' ? null : given && { ...given, setOn: today() };
    const condition = set === undefined ? (before?.condition ?? null) : set;
    const watch = { symbol, thesis, disproof, condition, addedOn: before?.addedOn ?? today() };
    await db.insert(watches).values({ ...watch, ownerId });
    return watch;
  });

export const removeWatch = (db: Database, ownerId: string, symbol: string) =>
  db.transaction(async () => {
    const { before } = await take(db, ownerId, symbol);
    if (!before) throw new AppError('not_found', 'not_watched', { symbol });
    return { removed: symbol };
  });

/** A change that a person makes, or with none a removal, with its audit row. */
export const editWatch = (db: Database, ownerId: string, symbol: string, change?: WatchChange, check?: Check) =>
  db.transaction(async () => {
    await recordAudit(db, { ownerId, by: 'person', action: change ? 'watch.saved' : 'watch.removed', target: symbol });
    return change ? saveWatch(db, ownerId, symbol, change, check) : removeWatch(db, ownerId, symbol);
  });

export const addWatch = (db: Database, ownerId: string, symbol: string, change: WatchChange) =>
  editWatch(db, ownerId, symbol, change, () => {
    throw new AppError('conflict', 'already_watched', { symbol });
  });

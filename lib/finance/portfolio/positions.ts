import { asc, getTableColumns } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { positions } from '@/db/schema/holdings';
import { today } from '@/lib/base/days';
import { AppError, problem } from '@/lib/base/errors';
import { recordAudit } from '@/lib/log/audit';
import { isIsoCurrency } from '../currencies';
import { keyOf, MAX_POSITIONS, type Position } from './position';
import type { PositionEntry } from './requests';
import { currentVersions, endVersions, lockHoldings } from './versions';

const { ownerId: _owner, createdAt: _created, endedAt: _ended, ...shown } = getTableColumns(positions);

export type Held = Position & { id: string };

export function positionsOf(db: Database, ownerId: string, asOf?: string): Promise<Held[]> {
  const where = currentVersions(positions, ownerId, asOf);
  return db.select(shown).from(positions).where(where).orderBy(asc(positions.symbol), asc(positions.account));
}

/** Ends and adds positions at one instant, and gives those that stood before. */
export function replacePositions(
  db: Database,
  ownerId: string,
  change: (held: Held[]) => { end: Held[]; add: Position[] },
) {
  return db.transaction(async () => {
    await lockHoldings(db, ownerId);
    const held = await positionsOf(db, ownerId);
    const { end, add } = change(held);
    if (held.length - end.length + add.length > MAX_POSITIONS) {
      throw new AppError('unprocessable', 'too_many_positions', { max: MAX_POSITIONS });
    }
    await endVersions(db, positions, end);
    if (add.length > 0) await db.insert(positions).values(add.map((position) => ({ ...position, ownerId })));
    return held;
  });
}

function positionFrom({ symbol, cash, cost, currency, account = '' }: PositionEntry) {
  const held = { account, symbol, statedValue: null };
  if (!cash) return { ...held, kind: 'security', cost: cost ?? null, currency: currency ?? null } as const;
  if (!isIsoCurrency(symbol)) throw new AppError('bad_request', 'cash_needs_currency');
  return { ...held, kind: 'cash', cost: null, currency: symbol } as const;
}

/** The position that an entry would take the place of. */
export const replacedBy = (entry: PositionEntry, held: Held[]) =>
  held.find((old) => keyOf(old) === keyOf(positionFrom(entry)));

/** An entry that `isNew` must not replace a position. `hint` is what a model is told if it would. */
type Manner = { byModel?: boolean; isNew?: boolean; hint?: string };

/** Makes the entry all that its account holds of the symbol. */
export async function setPosition(db: Database, ownerId: string, entry: PositionEntry, manner: Manner = {}) {
  const { byModel = false, isNew, hint } = manner;
  const given = positionFrom(entry);
  const positionAfter = (old?: Position) => ({
    ...given,
    byModel,
    quantity: entry.quantity ?? old?.quantity ?? 0,
    heldOn: old && entry.quantity === undefined ? old.heldOn : today(),
    // Beside a currency, a file's name would go on casting doubt on a ticker that the user has now confirmed.
    name: given.currency ? null : (old?.name ?? null),
  });
  const before = await replacePositions(db, ownerId, (held) => {
    const old = replacedBy(entry, held);
    if (old && isNew) {
      const { symbol } = given;
      const forModel = hint && `That account already holds ${symbol}. ${hint}`;
      throw new AppError('conflict', problem('already_held', { symbol }), forModel);
    }
    const elsewhere = held.filter(({ symbol, kind }) => symbol === given.symbol && kind === given.kind);
    // Saved beside an imported position, the same shares would count twice.
    if (entry.account === undefined && !old && elsewhere.length > 0) {
      const accounts = elsewhere.map(({ account }) => `"${account}"`).join(', ');
      throw new AppError('bad_request', 'held_elsewhere', { symbol: given.symbol, accounts });
    }
    if (!old && !entry.quantity) throw new AppError('not_found', 'not_held', { symbol: given.symbol });
    return { end: old ? [old] : [], add: entry.quantity === 0 ? [] : [positionAfter(old)] };
  });
  const replaced = replacedBy(entry, before);
  return { ...positionAfter(replaced), replaced: replaced ?? null };
}

export const enterPosition = (db: Database, ownerId: string, entry: PositionEntry, manner?: Manner) =>
  db.transaction(async () => {
    const action = entry.quantity === 0 ? 'position.removed' : 'position.saved';
    await recordAudit(db, { ownerId, by: 'person', action, target: entry.symbol });
    return setPosition(db, ownerId, entry, manner);
  });

export const addPosition = (db: Database, ownerId: string, entry: PositionEntry) =>
  enterPosition(db, ownerId, entry, { isNew: true });

export const removePosition = (db: Database, ownerId: string, id: string) =>
  db.transaction(async () => {
    const isIt = (held: Held) => held.id === id;
    const before = await replacePositions(db, ownerId, (held) => ({ end: held.filter(isIt), add: [] }));
    const removed = before.find(isIt);
    if (!removed) throw new AppError('not_found', 'no_position');
    await recordAudit(db, { ownerId, by: 'person', action: 'position.removed', target: removed.symbol });
  });

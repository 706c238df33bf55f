import type { Database } from '@/db/database';
import { recordAudit } from '@/lib/access/audit';
import { today } from '@/lib/days';
import { keyOf, type Position } from '../portfolio/position';
import { positionsOf, replacePositions } from '../portfolio/positions';
import type { PositionOptions } from './options';
import { readImport } from './read-import';
import { positionsSummaryOf } from './summary';

const FACTS = ['name', 'quantity', 'cost', 'currency', 'statedValue'] as const;

/** A file is the whole of each account that it names: what those held before and it lacks has been sold. */
export async function importPositions(db: Database, ownerId: string, bytes: Uint8Array, options: PositionOptions) {
  const { positions: read, reading } = await readImport('positions', { bytes, options });
  const positions = read.map((position) => ({ ...position, heldOn: reading.date ?? today() }));
  const isSame = (a: Position, b: Position) =>
    keyOf(a) === keyOf(b) && FACTS.every((fact) => a[fact] === b[fact]) && (!reading.date || a.heldOn === b.heldOn);
  const inAccounts = (all: Position[]) => all.filter(({ account }) => reading.accounts.includes(account));

  function change<Held extends Position>(held: Held[]) {
    return {
      end: held.filter((old) => reading.accounts.includes(old.account) && !positions.some((now) => isSame(old, now))),
      add: positions.filter((now) => !held.some((old) => isSame(old, now))),
    };
  }

  return db.transaction(async () => {
    const before = options.preview ? await positionsOf(db, ownerId) : await replacePositions(db, ownerId, change);
    const kept = new Set(positions.map(keyOf));
    const removed = inAccounts(before).filter((old) => !kept.has(keyOf(old)));
    if (!options.preview) {
      await recordAudit(db, { ownerId, by: 'person', action: 'position.imported', target: String(positions.length) });
    }
    const summary = positionsSummaryOf({ positions, removed, reading }, options.preview);
    return { imported: options.preview ? 0 : positions.length, summary, positions, removed, reading };
  });
}

export type ImportedPositions = Awaited<ReturnType<typeof importPositions>>;

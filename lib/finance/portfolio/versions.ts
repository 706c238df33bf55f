import { and, eq, gt, inArray, isNull, lte, or, type SQL, sql } from 'drizzle-orm';
import { advisoryLock } from '@/db/advisory-lock';
import type { Database } from '@/db/database';
import type { positions, watches } from '@/db/schema/holdings';
import { endOfDay } from '@/lib/base/days';

type Versioned = typeof positions | typeof watches;

/** A user's rows as they stand, or as they stood at the end of a past day in UTC. */
export function currentVersions(
  { ownerId: owner, createdAt, endedAt }: Versioned,
  ownerId: string,
  asOf?: string,
): SQL | undefined {
  if (!asOf) return and(eq(owner, ownerId), isNull(endedAt));
  const end = endOfDay(asOf);
  return and(eq(owner, ownerId), lte(createdAt, end), or(isNull(endedAt), gt(endedAt, end)));
}

/** Until the commit, so that each change starts from what the one before it left. */
export const lockHoldings = (db: Database, ownerId: string) => advisoryLock(db, 'holdings', ownerId);

export async function endVersions(db: Database, table: Versioned, rows: { id: string }[]): Promise<void> {
  const ids = rows.map(({ id }) => id);
  await db.update(table).set({ endedAt: sql`now()` }).where(inArray(table.id, ids));
}

import { and, eq, exists, getTableColumns, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { cachedListings, sourceCache } from '@/db/schema/prices';
import { lastDate, type Series } from '../series';

const keyOf = (kind: string) => sql`${cachedListings.source} || ${`/${kind}/`} || ${cachedListings.symbol}`;

/** The symbols whose cached prices each user has read, to search with no network. */
export function storedListings(db: Database) {
  const copies = db
    .select({ key: sourceCache.key })
    .from(sourceCache)
    .where(sql`${sourceCache.key} in (${keyOf('history')}, ${keyOf('recent')})`);
  const { ownerId: owner, ...columns } = getTableColumns(cachedListings);
  return {
    all: async (ownerId: string) =>
      db
        .select(columns)
        .from(cachedListings)
        .where(and(eq(owner, ownerId), exists(copies))),
    async note(ownerId: string, series: Series) {
      const { symbol, name, exchange, currency, source } = series;
      const listing = { name, exchange, currency, source, lastDate: lastDate(series) };
      // Most reads change nothing, and should not cost a commit.
      const [known] = await db
        .select(columns)
        .from(cachedListings)
        .where(and(eq(owner, ownerId), eq(columns.symbol, symbol)));
      if (known?.source === source && known.lastDate >= listing.lastDate) return;
      await db
        .insert(cachedListings)
        .values({ ownerId, symbol, ...listing })
        .onConflictDoUpdate({ target: [owner, columns.symbol], set: listing });
    },
  };
}

export type Listings = ReturnType<typeof storedListings>;

export const noListings: Listings = { all: async () => [], note: async () => {} };

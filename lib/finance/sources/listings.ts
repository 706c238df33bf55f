import { exists, sql } from 'drizzle-orm';
import type { Database } from '@/db/database';
import { cachedListings, sourceCache } from '@/db/schema/prices';
import { lastDate, type Series } from '../series';

const keyOf = (kind: string) => sql`${cachedListings.source} || ${`/${kind}/`} || ${cachedListings.symbol}`;

/** The symbols whose prices are in the cache, to search with no network. */
export function storedListings(db: Database) {
  const copies = db
    .select({ key: sourceCache.key })
    .from(sourceCache)
    .where(sql`${sourceCache.key} in (${keyOf('history')}, ${keyOf('recent')})`);
  return {
    all: async () => db.select().from(cachedListings).where(exists(copies)),
    async note(series: Series) {
      const { symbol, name, exchange, currency, source } = series;
      const listing = { name, exchange, currency, source, lastDate: lastDate(series) };
      await db
        .insert(cachedListings)
        .values({ symbol, ...listing })
        .onConflictDoUpdate({ target: cachedListings.symbol, set: listing });
    },
  };
}

export type Listings = ReturnType<typeof storedListings>;

export const noListings: Listings = { all: async () => [], note: async () => {} };

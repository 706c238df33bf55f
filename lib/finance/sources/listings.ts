import type { Database } from '@/db/database';
import { cachedListings } from '@/db/schema/prices';
import { lastDate, type Series } from '../series';

/** The symbols whose prices were fetched, to search with no network. */
export function storedListings(db: Database) {
  return {
    all: async () => db.select().from(cachedListings),
    async note(series: Series) {
      const { symbol, name, exchange, currency } = series;
      const listing = { name, exchange, currency, lastDate: lastDate(series) };
      await db
        .insert(cachedListings)
        .values({ symbol, ...listing })
        .onConflictDoUpdate({ target: cachedListings.symbol, set: listing });
    },
  };
}

export type Listings = ReturnType<typeof storedListings>;

export const noListings: Listings = { all: async () => [], note: async () => {} };

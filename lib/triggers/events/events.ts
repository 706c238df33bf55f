import { z } from 'zod';
import type { Database } from '@/db/database';
import type { FinanceContext } from '@/lib/finance/context';
import type { PortfolioContext } from '@/lib/finance/portfolio/marks';
import { watchesOf } from '@/lib/finance/watchlist/watchlist';
import { childEvent, childReports } from './child';
import { type FilingMemo, filingEvent, newFilings } from './filing';
import { forecastEvent, resolvedForecasts } from './forecast';
import { type PriceMemo, priceCrossing, priceEvent } from './price';
import type { Cursor, Sighting } from './sighting';
import { disprovedTheses, type ThesisMemo, thesisEvent } from './thesis';

export const event = z.discriminatedUnion('type', [priceEvent, filingEvent, thesisEvent, forecastEvent, childEvent]);

export type Event = z.output<typeof event>;

export const MINUTES_BETWEEN_CHECKS: Record<Event['type'], number> = {
  price: 5,
  filing: 10,
  thesis: 30,
  forecast: 5,
  // A subagent's end brings its check on.
  child: 60,
};

/** The part of triggers that knows of finance. */
export const financeEvents = (
  db: Database,
  portfolioContextFor: (ownerId: string, signal: AbortSignal) => PortfolioContext & FinanceContext,
) => ({
  subjectsOf: async (ownerId: string) => (await watchesOf(db, ownerId)).map(({ symbol }) => symbol),

  look(ownerId: string, event: Event, memo: unknown, signal: AbortSignal): Promise<Sighting> {
    switch (event.type) {
      case 'price':
        return priceCrossing(event, memo as PriceMemo | null, portfolioContextFor(ownerId, signal));
      case 'filing':
        return newFilings(event, memo as FilingMemo | null, portfolioContextFor(ownerId, signal));
      case 'thesis':
        return disprovedTheses(db, memo as ThesisMemo | null, portfolioContextFor(ownerId, signal));
      case 'forecast':
        return resolvedForecasts(db, ownerId, memo as Cursor | null);
      case 'child':
        return childReports(db, ownerId, memo as Cursor | null);
    }
  },
});

import type { Database } from '@/db/database';
import type { Settings } from '@/lib/settings';
import type { PriceImports } from '../imports/price-imports';
import { createCoinGecko } from './coingecko';
import { createEastmoney } from './eastmoney';
import { createFred } from './fred';
import { closedGateway, type Gateway, openGateway } from './gateway';
import { type Listings, noListings, storedListings } from './listings';
import { createNews } from './news';
import { createPolymarket } from './polymarket';
import { createSec } from './sec';
import { createYahoo } from './yahoo';
import { yahooCompany } from './yahoo-company';
import { yahooStatements } from './yahoo-statements';

type Imports = Pick<PriceImports, 'series' | 'listings'>;

/** A source answers with all that it knows today. Tools reach it only through a view: see `context.ts`. */
function sourcesOn(gateway: Gateway, imports: Imports, listings: Listings) {
  const yahoo = createYahoo(gateway, listings);
  return {
    imports,
    eastmoney: createEastmoney(gateway, listings),
    fred: createFred(gateway),
    news: createNews(gateway, yahoo.client),
    polymarket: createPolymarket(gateway),
    coingecko: createCoinGecko(gateway),
    listings,
    yahoo,
    sec: createSec(gateway),
    yahooCompany: yahooCompany(gateway, yahoo.client),
    yahooStatements: yahooStatements(gateway, yahoo.client),
  };
}

export type Sources = ReturnType<typeof sourcesOn>;

export const createSources = (db: Database, settings: Pick<Settings, 'env' | 'offline'>, imports: Imports): Sources =>
  sourcesOn(openGateway(db, settings), imports, storedListings(db));

/** The `dataset` of a run that reads the same prices on every computer. */
export const SAMPLE = 'sample';

/** Sources that have nothing, cached or imported, which leaves the sample to answer. */
export const sampleOnly = sourcesOn(
  closedGateway,
  { series: async () => undefined, listings: async () => [] },
  noListings,
);

import { z } from 'zod';
import type { Database } from '@/db/database';
import { cachedListings } from '@/db/schema/prices';
import { AppError } from '@/lib/errors';
import type { Settings } from '@/lib/settings';
import type { Listing, Series } from '../series';
import { createCache, type Fetched, youngerThan } from './cache';
import { createClient } from './client';
import { chartAnswer, label, seriesOf } from './yahoo-chart';

const A_DAY = 24 * 60;
// `range=max` would thin the bars to months, whatever the interval asked for.
const SINCE_1900 = -2_208_988_800;

// The list also holds private companies, which have no symbol.
const searchAnswer = z.object({
  quotes: z.array(z.object({ symbol: label, longname: label, shortname: label, exchDisp: label, typeDisp: label })),
});

export type Found = Listing & { type?: string | null };

/** A series with its age, and why there is none or no newer one. */
export type Attempt = { series?: Series; failure?: AppError };

function attemptOf({ copy, failure }: Fetched<Series>): Attempt {
  const stale = failure && true;
  return { series: copy && { ...copy.value, fetchedAt: copy.fetchedAt.toISOString(), stale }, failure };
}

/** Prices come from the chart endpoint alone, which needs no cookie or crumb. */
export function createYahoo(db: Database, { env, offline }: Pick<Settings, 'env' | 'offline'>) {
  const baseUrl = env.FINBAYES_YAHOO_BASE_URL ?? 'https://query2.finance.yahoo.com';
  const get = createClient({ name: 'Yahoo Finance', baseUrl, offline });
  const histories = createCache<Series>(db, 'yahoo/history');
  const recents = createCache<Series>(db, 'yahoo/recent');
  const searches = createCache<Found[]>(db, 'yahoo/search');

  async function chart(symbol: string, span: string, signal: AbortSignal) {
    const path = `/v8/finance/chart/${encodeURIComponent(symbol)}?interval=1d&events=split&${span}`;
    const series = seriesOf(symbol, await get(path, chartAnswer, signal));
    const last = series?.bars.at(-1);
    if (!series || !last) {
      throw new AppError('not_found', `Yahoo Finance has no prices for ${symbol}: it is unknown or delisted.`);
    }
    const listing = { name: series.name, exchange: series.exchange, currency: series.currency, lastDate: last.date };
    await db
      .insert(cachedListings)
      .values({ symbol, ...listing })
      .onConflictDoUpdate({ target: cachedListings.symbol, set: listing });
    return series;
  }

  /** Always the whole history, since a split restates every bar before it. `to` is the last date that is needed. */
  async function history(symbol: string, to: string | undefined, signal: AbortSignal): Promise<Attempt> {
    const goesPast = ({ bars }: Series) => to !== undefined && bars.some(({ date }) => date > to);
    const tomorrow = Math.floor(Date.now() / 1000) + A_DAY * 60;
    const fetched = await histories.read({
      key: symbol,
      signal,
      isFresh: (copy) => youngerThan(goesPast(copy.value) ? A_DAY : 15, copy),
      load: (shared) => chart(symbol, `period1=${SINCE_1900}&period2=${tomorrow}`, shared),
    });
    return attemptOf(fetched);
  }

  /** The last few weeks. While Yahoo fails, a stored history serves too if it is the newer copy. */
  async function recent(symbol: string, signal: AbortSignal): Promise<Attempt> {
    const fetched = await recents.read({
      key: symbol,
      signal,
      isFresh: (copy) => youngerThan(1, copy),
      load: (shared) => chart(symbol, 'range=1mo', shared),
    });
    const copy = fetched.failure && (await histories.stored(symbol));
    const isNewer = copy && copy.fetchedAt > (fetched.copy?.fetchedAt ?? new Date(0));
    return attemptOf(isNewer ? { ...fetched, copy } : fetched);
  }

  function search(query: string, signal: AbortSignal) {
    return searches.read({
      key: query.toLowerCase(),
      signal,
      isFresh: (copy) => youngerThan(A_DAY, copy),
      async load(shared) {
        const parameters = new URLSearchParams({ q: query, quotesCount: '8', newsCount: '0' });
        const answer = await get(`/v1/finance/search?${parameters}`, searchAnswer, shared);
        if (!answer) throw new AppError('source_failed', 'Yahoo Finance answered HTTP 404.');
        return answer.quotes.flatMap(({ symbol, longname, shortname, exchDisp, typeDisp }) =>
          symbol ? [{ symbol, name: longname ?? shortname, exchange: exchDisp, type: typeDisp }] : [],
        );
      },
    });
  }

  return { history, recent, search, listings: async () => db.select().from(cachedListings) };
}

export type Yahoo = ReturnType<typeof createYahoo>;

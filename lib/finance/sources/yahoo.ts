import { z } from 'zod';
import type { Series } from '../series';
import { A_DAY } from './cache';
import type { Gateway } from './gateway';
import { type Attempt, attemptOf, type Found, historyFreshness, unknownSymbol } from './live';
import { chartAnswer, label, seriesOf } from './yahoo-chart';

// `range=max` would thin the bars to months, whatever the interval asked for.
const SINCE_1900 = -2_208_988_800;

// The list also holds private companies, which have no symbol.
const searchAnswer = z.object({
  quotes: z.array(z.object({ symbol: label, longname: label, shortname: label, exchDisp: label, typeDisp: label })),
});

/** All such clients share one rate limit. Each pauses by itself after a failure. */
export const yahooClient = (gateway: Gateway) =>
  gateway.client({
    name: 'Yahoo Finance',
    origin: 'https://query2.finance.yahoo.com',
    mirror: gateway.env.FINBAYES_YAHOO_BASE_URL,
    // Yahoo publishes no limit.
    rate: { requests: 30, seconds: 3 },
  });

/** Prices come from the chart endpoint alone, which needs no cookie or crumb. */
export function createYahoo(gateway: Gateway) {
  const client = yahooClient(gateway);
  const histories = gateway.cache<Series>('yahoo/history');
  const recents = gateway.cache<Series>('yahoo/recent');
  const searches = gateway.cache<Found[]>('yahoo/search');

  async function chart(symbol: string, span: string, signal: AbortSignal) {
    const path = `/v8/finance/chart/${encodeURIComponent(symbol)}?interval=1d&events=div,split&${span}`;
    const series = seriesOf(symbol, await client.json(path, chartAnswer, signal));
    if (!series) throw unknownSymbol('yahoo', symbol);
    return series;
  }

  async function history(symbol: string, to: string | undefined, signal: AbortSignal): Promise<Attempt> {
    const tomorrow = Math.floor(Date.now() / 1000) + A_DAY * 60;
    const fetched = await histories.read({
      key: symbol,
      signal,
      freshFor: historyFreshness(to),
      load: (shared) => chart(symbol, `period1=${SINCE_1900}&period2=${tomorrow}`, shared),
    });
    const { failure } = fetched;
    const copy = failure && (await recents.stored(symbol));
    return { ...attemptOf(fetched), recent: copy && attemptOf({ copy, failure }).series };
  }

  /** The last few weeks. While Yahoo fails, a stored history serves too if it is the newer copy. */
  async function recent(symbol: string, signal: AbortSignal): Promise<Attempt> {
    const fetched = await recents.read({
      key: symbol,
      signal,
      freshFor: 1,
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
      freshFor: A_DAY,
      async load(shared) {
        const parameters = new URLSearchParams({ q: query, quotesCount: '8', newsCount: '0' });
        const answer = await client.found(`/v1/finance/search?${parameters}`, searchAnswer, shared);
        return answer.quotes.flatMap(({ symbol, longname, shortname, exchDisp, typeDisp }) =>
          symbol ? [{ symbol, name: longname ?? shortname, exchange: exchDisp, type: typeDisp }] : [],
        );
      },
    });
  }

  // Yahoo's other sources that need no crumb share the client.
  return { name: 'yahoo' as const, covers: () => true, client, history, recent, search };
}

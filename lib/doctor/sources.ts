import type { Database } from '@/db/database';
import type { AppError } from '@/lib/errors';
import { createCoinGecko } from '@/lib/finance/sources/coingecko';
import { createPolymarket } from '@/lib/finance/sources/polymarket';
import { createSecContact } from '@/lib/finance/sources/sec-contact';
import { type Sources, uncachedSources } from '@/lib/finance/sources/sources';
import type { Settings } from '@/lib/settings';
import { check, type Finding, timed } from './finding';

const APPLE = 320_193;

type Answer = { failure?: AppError };

/** Each asks as a tool would, so an answer in a form that has changed fails too. */
const QUESTIONS: Record<string, (sources: Sources, signal: AbortSignal) => Promise<Answer | Answer[]>> = {
  'Yahoo Finance': ({ yahoo }, signal) => yahoo.recent('AAPL', signal),
  SEC: ({ sec }, signal) => Promise.all([sec.tickers(signal), sec.submissions(APPLE, signal)]),
  FRED: ({ fred }, signal) => fred.series('UNRATE', undefined, signal),
  Eastmoney: ({ eastmoney }, signal) => eastmoney.recent('600519.SS', signal),
  Polymarket: ({ open }, signal) => open(createPolymarket).search('election', signal),
  CoinGecko: ({ open }, signal) => open(createCoinGecko).coins('', signal),
  'News search': ({ news }, signal) => news.search('Apple', signal),
  'News feeds': ({ news }, signal) => news.feeds(signal),
};

export function checkSources(db: Database, { env, offline }: Settings, signal: AbortSignal): Promise<Finding>[] {
  const sources = uncachedSources(env, createSecContact(db, env).read);
  return Object.entries(QUESTIONS).map(async ([name, question]): Promise<Finding> => {
    if (offline) return { name, status: 'skipped', detail: 'FINBAYES_OFFLINE is set' };
    async function ask() {
      for (const { failure } of [await question(sources, signal)].flat()) if (failure) throw failure;
    }
    return check(name, () => timed(ask));
  });
}

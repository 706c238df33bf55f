import type { Database } from '@/db/database';
import type { createModels } from '@/lib/agent/models/models';
import { GREETING } from '@/lib/agent/models/setup';
import type { AppError } from '@/lib/errors';
import { createCoinGecko } from '@/lib/finance/sources/coingecko';
import { createPolymarket } from '@/lib/finance/sources/polymarket';
import { createSecContact } from '@/lib/finance/sources/sec-contact';
import { type Sources, uncachedSources } from '@/lib/finance/sources/sources';
import type { Settings } from '@/lib/settings';
import { checkDatabase } from './database';
import { check, type Finding, timed } from './finding';

const APPLE = 320_193;
const MODEL_SECONDS = 120;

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

function checkSources(db: Database, { env, offline }: Settings, signal: AbortSignal): Promise<Finding>[] {
  const sources = uncachedSources(env, createSecContact(db, env).read);
  return Object.entries(QUESTIONS).map(async ([name, question]): Promise<Finding> => {
    if (offline) return { name, status: 'skipped', detail: 'FINBAYES_OFFLINE is set' };
    async function ask() {
      for (const { failure } of [await question(sources, signal)].flat()) if (failure) throw failure;
    }
    return check(name, () => timed(ask));
  });
}

type Installation = { db: Database; settings: Settings; models: ReturnType<typeof createModels> };

/** The default, and each other model that a role or the fallbacks name. */
function checkModels({ settings: { env }, models }: Installation, signal: AbortSignal): Promise<Finding>[] {
  const named = Object.entries(env).flatMap(([name, ids = '']) =>
    /^FINBAYES_MODEL_/.test(name) ? ids.split(',') : [],
  );
  const others = new Set(named.map((id) => id.trim()).filter((id) => id && id !== env.FINBAYES_MODEL));

  async function greet(id?: string) {
    const model = await models.resolve({ role: 'main', id });
    const late = AbortSignal.timeout(MODEL_SECONDS * 1000);
    const call = () => model.call(GREETING, { signal: AbortSignal.any([signal, late]), onDelta() {} });
    const outcome = await timed(call).catch((error) => {
      throw late.aborted ? new Error(`${model.id} did not answer within ${MODEL_SECONDS} seconds.`) : error;
    });
    return `${model.id} ${outcome}`;
  }
  return [check('Model', greet), ...[...others].map((id) => check(`Model ${id}`, () => greet(id)))];
}

/** Tries, side by side, all that a run depends on. */
export async function examine(installation: Installation, signal: AbortSignal): Promise<Finding[]> {
  const { db, settings } = installation;
  const checks = [
    ...checkDatabase(db, settings.home),
    ...checkModels(installation, signal),
    ...checkSources(db, settings, signal),
  ];
  return (await Promise.all(checks)).map((found) => ({ ...found, detail: settings.secrets.redact(found.detail) }));
}

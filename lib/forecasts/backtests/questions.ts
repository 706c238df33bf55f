import type { backtestQuestions, backtests } from '@/db/schema/backtests';
import type { Problem } from '@/i18n/problem';
import type { Model, ModelChoice } from '@/lib/agent/models/model';
import { dayAfter } from '@/lib/base/days';
import { AppError, problem } from '@/lib/base/errors';
import { sampleListings } from '@/lib/finance/sample/listings';
import { sampleSeries } from '@/lib/finance/sample/sample';
import type { Series } from '@/lib/finance/series';
import { seriesAsOf } from '@/lib/finance/series-as-of';
import type { Backend } from '@/lib/queue/queue';
import type { ViewsOf } from '../resolve';
import { judgePrices } from '../rules/prices';
import type { Verdict } from '../rules/rule';
import { type Draft, draftFromPrices } from '../terms';

export type Backtesting = Backend & { viewsOf: ViewsOf; models: { resolve(choice: ModelChoice): Promise<Model> } };

export type Backtest = typeof backtests.$inferSelect;
export type Question = typeof backtestQuestions.$inferSelect;

type Scope = Pick<Backtest, 'ownerId' | 'data' | 'from' | 'to' | 'horizonDays'>;

/** A symbol's whole series as it is known today. */
export async function seriesFor(viewsOf: ViewsOf, scope: Scope, symbol: string, signal: AbortSignal): Promise<Series> {
  const range = { from: scope.from, to: dayAfter(scope.to, scope.horizonDays) };
  if (scope.data === 'live') return viewsOf(scope.ownerId).prices.daily(symbol, range, signal);
  const series = await sampleSeries(symbol);
  if (series) return series;
  const sample = sampleListings.map((listing) => listing.symbol).join(', ');
  throw new AppError('bad_request', 'not_in_sample', { symbol, sample });
}

export type Posed = { draft: Draft & { baseline: number }; verdict: Verdict };

/** The terms, from what was known on the question's day, and how it turned out. Or why it cannot be asked. */
export function pose({ horizonDays }: Backtest, question: Question, whole: Series): Posed | { reason: Problem } {
  const { symbol, madeOn, threshold } = question;
  const known = seriesAsOf(whole, madeOn);
  if (!known) return { reason: problem('no_prices_by', { symbol, date: madeOn }) };
  const rule = { kind: 'return', symbol, op: 'above', value: threshold } as const;
  const span = { madeOn, resolvesOn: dayAfter(madeOn, horizonDays) };
  try {
    const { baseline, ...draft } = draftFromPrices(rule, [known], span);
    if (baseline === null) return { reason: problem('no_baseline', { symbol, date: madeOn }) };
    return { draft: { ...draft, baseline }, verdict: judgePrices(rule, draft.opening, [whole], span) };
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { reason: error.problem };
  }
}

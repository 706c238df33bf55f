import { and, desc, eq } from 'drizzle-orm';
import { runs } from '@/db/schema/log';
import { ModelError } from '@/lib/agent/models/model';
import { AppError } from '@/lib/errors';
import { mean } from '@/lib/finance/analytics/statistics';

import { type BacktestInput, planOf } from './plan';
import type { Backtesting } from './questions';

/** Four steps, each with the first request and the results so far, and nothing cached. */
const ASSUMED = { inputTokens: 32_000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 1500, reasoningTokens: 0 };
const RUNS_READ = 50;

export const modelFor = ({ models }: Backtesting, id: string | undefined) =>
  models.resolve({ role: 'main', id }).catch((error) => {
    throw error instanceof ModelError
      ? new AppError('bad_request', 'about', { subject: 'model', cause: error.problem })
      : error;
  });

/** What a backtest would take. `measuredOn` counts the earlier runs that the figures rest on; with none they are assumed. */
export async function estimateOf(runtime: Backtesting, ownerId: string, input: BacktestInput) {
  const { settings, questions } = planOf(input);
  const plan = { ...settings, questions: questions.length };
  if (settings.forecaster === 'baseline') return { ...plan, model: null, tokens: 0, cost: 0, measuredOn: 0 };
  const model = await modelFor(runtime, input.model);
  const earlier = await runtime.db
    .select({ input: runs.inputTokens, output: runs.outputTokens, cost: runs.cost })
    .from(runs)
    .where(
      and(
        eq(runs.ownerId, ownerId),
        eq(runs.origin, 'backtest'),
        eq(runs.model, model.id),
        eq(runs.status, 'completed'),
        eq(runs.role, 'main'),
      ),
    )
    .orderBy(desc(runs.createdAt))
    .limit(RUNS_READ);
  const assumed = { input: ASSUMED.inputTokens, output: ASSUMED.outputTokens, cost: model.price?.(ASSUMED) ?? null };
  const sample = earlier.length ? earlier : [assumed];
  const costs = sample.flatMap(({ cost }) => cost ?? []);
  return {
    ...plan,
    model: model.id,
    tokens: Math.round(questions.length * mean(sample.map(({ input, output }) => input + output))),
    cost: costs.length ? questions.length * mean(costs) : null,
    measuredOn: earlier.length,
  };
}

export type Estimate = Awaited<ReturnType<typeof estimateOf>>;

import type { Database } from '@/db/database';
import { isOver } from '../run-state';
import { RunFailure, type Scope } from '../scope';
import { wrapUp } from './wrap-up';

type Lane = 'chat' | 'background';

/** `tokens` counts only the models whose price is unknown. */
type Amount = { cost: number; tokens: number };

const FRESH_FOR_MS = 1000;

export async function spentToday(db: Database, lane: Lane): Promise<Amount> {
  const { rows } = await db.raw<Amount>(
    `select coalesce(sum(cost), 0) as cost, coalesce(sum(unpriced_tokens), 0) as tokens from spending
     where day = (now() at time zone 'utc')::date and lane = $1`,
    [lane],
  );
  return rows[0] ?? { cost: 0, tokens: 0 };
}

/** A hook that stops work once the day's limit is spent. People's runs and background work each have their own. */
export function keepWithinDay(db: Database, limits: Record<Lane, Amount>) {
  const known = new Map<Lane, { at: number; spent: Amount }>();

  async function spentIn(lane: Lane): Promise<Amount> {
    const last = known.get(lane);
    if (last && Date.now() - last.at < FRESH_FOR_MS) return last.spent;
    const spent = await spentToday(db, lane);
    known.set(lane, { at: Date.now(), spent });
    return spent;
  }

  return async (scope: Scope): Promise<void> => {
    const { run } = scope;
    if (isOver(run) || run.wrapUp) return;
    const lane = run.request.origin === 'person' ? 'chat' : 'background';
    const [spent, limit] = [await spentIn(lane), limits[lane]];
    if (spent.cost < limit.cost && spent.tokens < limit.tokens) return;
    const [amount, unit] = spent.cost >= limit.cost ? [`$${limit.cost}`, 'COST'] : [`${limit.tokens} tokens`, 'TOKENS'];
    const cause = `Today's limit of ${amount} is spent.`;
    if (run.spent.steps) return wrapUp(scope, 'budget', cause);
    const setting = `FINBAYES_${lane === 'chat' ? '' : 'BACKGROUND_'}DAILY_${unit}`;
    throw new RunFailure('daily_limit', `${cause} It starts again at midnight UTC, and ${setting} sets it.`);
  };
}

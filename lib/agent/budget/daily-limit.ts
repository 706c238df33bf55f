import type { Database } from '@/db/database';
import type { users } from '@/db/schema/access';
import type { Settings } from '@/lib/settings';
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

/** What a dollar of a user's limit allows of a model whose price is unknown. */
const TOKENS_A_DOLLAR = 500_000;

type Limits = Pick<Settings, 'dailyLimits' | 'userLimits'>;

/** Why the user may start no step of this lane today, if they may not. */
export async function dailyObstacle(db: Database, { dailyLimits, userLimits }: Limits, lane: Lane, ownerId: string) {
  const [spent, limit] = [await spentToday(db, lane), dailyLimits[lane]];
  if (spent.cost >= limit.cost || spent.tokens >= limit.tokens) {
    const [amount, unit] = spent.cost >= limit.cost ? [`$${limit.cost}`, 'COST'] : [`${limit.tokens} tokens`, 'TOKENS'];
    const setting = `FINBAYES_${lane === 'chat' ? '' : 'BACKGROUND_'}DAILY_${unit}`;
    return {
      cause: `Today's limit of ${amount} is spent.`,
      remedy: `It starts again at midnight UTC, and ${setting} sets it.`,
    };
  }
  const { rows } = await db.raw<Pick<typeof users.$inferSelect, 'role' | 'disabled' | 'dailyCost'> & Amount>(
    `select role, disabled, daily_cost as "dailyCost", coalesce(sum(cost), 0) as cost, coalesce(sum(unpriced_tokens), 0) as tokens
     from users left join spending on owner_id = users.id and day = (now() at time zone 'utc')::date
       and ($2 = 'background' or lane = 'chat')
     where users.id = $1 group by users.id`,
    [ownerId, lane],
  );
  const [user] = rows;
  if (!user || user.disabled) return { cause: 'This user is disabled.', remedy: 'An admin can enable them.' };
  const own = user.dailyCost ?? userLimits[user.role].dailyCost ?? Infinity;
  if (user.cost < own && user.tokens < own * TOKENS_A_DOLLAR) return undefined;
  return {
    cause: `This user's limit of $${own} a day is spent.`,
    remedy: 'It starts again at midnight UTC, and an admin can raise it.',
  };
}

/** A hook that stops work once the day's limit is spent. Background work has its own, and never trips a chat's. */
export function keepWithinDay(db: Database, limits: Limits) {
  const known = new Map<string, { at: number; obstacle: Awaited<ReturnType<typeof dailyObstacle>> }>();

  return async (scope: Scope): Promise<void> => {
    const { run, log } = scope;
    if (isOver(run) || (run.wrapUp && run.hasWorked)) return;
    const lane = run.request.origin === 'person' ? 'chat' : 'background';
    let last = known.get(lane + log.ownerId);
    if (!last || Date.now() - last.at >= FRESH_FOR_MS) {
      last = { obstacle: await dailyObstacle(db, limits, lane, log.ownerId), at: Date.now() };
      known.set(lane + log.ownerId, last);
    }
    if (!last.obstacle) return;
    const { cause, remedy } = last.obstacle;
    if (run.hasWorked) return wrapUp(scope, 'budget', cause);
    throw new RunFailure('daily_limit', `${cause} ${remedy}`);
  };
}

// The day's limits, and what is spent and reserved under them.

import type { Database } from '@/db/database';
import type { users } from '@/db/schema/access';
import type { Problem } from '@/i18n/problem';
import { problem } from '@/lib/base/errors';
import type { Settings } from '@/lib/base/settings';

export type Lane = 'chat' | 'background';

/** `tokens` counts only the models whose price is unknown. */
export type Amount = { cost: number; tokens: number };

export type Entry = Amount & { lane: Lane; ownerId: string };

export type Limits = Pick<Settings, 'dailyLimits' | 'userLimits'>;

export type Obstacle = { cause: Problem; remedy: Problem };

export const NOTHING: Amount = { cost: 0, tokens: 0 };

export const UNITS = ['cost', 'tokens'] as const;

/** What a dollar of a user's limit allows of a model whose price is unknown. */
export const TOKENS_A_DOLLAR = 500_000;

/** Runs under way wrap up at this share of a limit, so that their answers fit in the rest. */
export const WRAP_UP_AT = 0.9;

export const total = (amounts: Amount[]): Amount =>
  amounts.reduce((a, b) => ({ cost: a.cost + b.cost, tokens: a.tokens + b.tokens }), NOTHING);

type Day = {
  spent: Entry[];
  reserved: Entry[];
  users: Pick<typeof users.$inferSelect, 'id' | 'role' | 'disabled' | 'dailyCost'>[];
};

// One statement, so that an amount on its way from reserved to spent is seen as at least one of them.
const DAY = `
  select
    (select coalesce(json_agg(spent), '[]') from (
      select lane, owner_id as "ownerId", sum(cost) as cost, sum(unpriced_tokens) as tokens from spending
      where day = (now() at time zone 'utc')::date group by lane, owner_id) spent) as spent,
    (select coalesce(json_agg(entry), '[]') from reservations, json_array_elements(entries) entry
      where holder is distinct from $2::uuid and expires_at > now()) as reserved,
    (select coalesce(json_agg(named), '[]') from (
      select id, role, disabled, daily_cost as "dailyCost" from users where id = any($1)) named) as users`;

/** Today's spending, these users, and what the workers other than `holder` have reserved. */
export async function readDay(db: Database, ownerIds: string[] = [], holder?: string): Promise<Day> {
  return (await db.raw<Day>(DAY, [ownerIds, holder])).rows[0] as Day;
}

/** One limit in one unit. `covers` says whose spending counts against it. */
export type Ceiling = {
  unit: keyof Amount;
  limit: number;
  spent: number;
  covers(entry: Pick<Entry, 'lane' | 'ownerId'>): boolean;
  /** Why a call cannot start. With `isSpent` false some is left, but too little. */
  obstacle(isSpent: boolean): Obstacle;
};

const DISABLED = { cause: problem('disabled_user'), remedy: problem('admin_enables') };

/** The limits on a user's work in a lane. Background work has its own, and never trips a chat's. */
export function ceilingsOf(day: Day, { dailyLimits, userLimits }: Limits, lane: Lane, ownerId: string): Ceiling[] {
  const user = day.users.find(({ id }) => id === ownerId);
  if (!user || user.disabled)
    return [{ unit: 'cost', limit: 0, spent: 0, covers: () => false, obstacle: () => DISABLED }];
  const dollars = user.dailyCost ?? userLimits[user.role].dailyCost ?? Infinity;
  const own = { cost: dollars, tokens: dollars * TOKENS_A_DOLLAR };
  const inLane: Ceiling['covers'] = (entry) => entry.lane === lane;
  const ofUser: Ceiling['covers'] = (entry) => entry.ownerId === ownerId && (lane === 'background' || inLane(entry));
  const shared = dailyLimits[lane];

  return UNITS.flatMap((unit): Ceiling[] => {
    const amountOf = (amount: Amount) =>
      unit === 'cost' ? `$${amount.cost}` : problem('tokens', { count: amount.tokens });
    const setting = `FINBAYES_${lane === 'chat' ? '' : 'BACKGROUND_'}DAILY_${unit.toUpperCase()}`;
    const over = (covers: Ceiling['covers']) => ({ unit, covers, spent: total(day.spent.filter(covers))[unit] });
    return [
      {
        ...over(inLane),
        limit: shared[unit],
        obstacle: (isSpent) => ({
          cause: problem(isSpent ? 'day_spent' : 'day_nearly_spent', { limit: amountOf(shared) }),
          remedy: problem('setting_sets_limit', { setting }),
        }),
      },
      {
        ...over(ofUser),
        limit: own[unit],
        obstacle: (isSpent) => ({
          cause: problem(isSpent ? 'user_day_spent' : 'user_day_nearly_spent', { limit: amountOf(own) }),
          remedy: problem('admin_raises_limit'),
        }),
      },
    ];
  });
}

/** Why work of this lane that can wait should not start today, if it should not. */
export async function dailyObstacle(db: Database, limits: Limits, lane: Lane, ownerId: string) {
  const ceilings = ceilingsOf(await readDay(db, [ownerId]), limits, lane, ownerId);
  const near = ceilings.find(({ spent, limit }) => spent >= limit * WRAP_UP_AT);
  return near?.obstacle(near.spent >= near.limit);
}

export async function spentToday(db: Database, lane: Lane): Promise<Amount> {
  return total((await readDay(db)).spent.filter((entry) => entry.lane === lane));
}

/** What everyone has spent today, beside the limits. */
export async function readSpending(db: Database, { dailyLimits, budget }: Settings) {
  const resetsAt = new Date();
  resetsAt.setUTCHours(24, 0, 0, 0);
  return {
    chat: { spent: await spentToday(db, 'chat'), limit: dailyLimits.chat },
    background: { spent: await spentToday(db, 'background'), limit: dailyLimits.background },
    resetsAt: resetsAt.toISOString(),
    budget,
  };
}

export type Spending = Awaited<ReturnType<typeof readSpending>>;

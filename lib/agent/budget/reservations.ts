// A model call starts only once its likely cost is reserved under the day's limits, so calls side by side cannot pass them.
// A worker leases a little more than its calls need, and most steps reserve from that without asking the database.

import { randomUUID } from 'node:crypto';
import type { Database } from '@/db/database';
import { report, together } from '@/lib/base/errors';
import { type Charge, tokensOf } from '@/lib/log/events';
import type { Model } from '../models/model';
import { RunFailure, type Scope } from '../scope';
import {
  type Amount,
  type Ceiling,
  ceilingsOf,
  type Entry,
  type Lane,
  type Limits,
  NOTHING,
  type Obstacle,
  readDay,
  total,
  UNITS,
  WRAP_UP_AT,
} from './daily-limit';

export class LimitReached extends RunFailure {
  readonly obstacle: Obstacle;

  constructor(obstacle: Obstacle) {
    super('daily_limit', together([obstacle.cause, obstacle.remedy]));
    this.obstacle = obstacle;
  }
}

const RENEW_EVERY_MS = 500;
/** After this a worker no longer trusts what it read of the limits. */
const FRESH_FOR_MS = 1000;
/** After this the others take a worker for dead. */
const LEASE = '15 seconds';
/** The most that a lease holds beyond its calls: so many times their size, and such a share of what is free. */
const SPARE = { times: 8, share: 1 / 16 };
const REPLY_TOKENS = 4000;

/** Gives a reservation back once the call's charge, if it has one, has been appended. */
export type Release = (charge?: Charge) => void;

type Request = {
  amount: Amount;
  /** A `step` goes on with a run that has work to report, and `last` is its wrap-up. */
  kind: 'first' | 'step' | 'last';
  grant(): void;
  refuse(error: unknown): void;
};

/** One user's work in one lane, in this process. `used` is the size of its last call since the lease was renewed. */
type Account = {
  lane: Lane;
  ownerId: string;
  held: Set<Request>;
  waiting: Set<Request>;
  spare?: Amount;
  used?: Amount;
};

function amountOf(model: Model, inputTokens: number): Amount {
  const outputTokens = REPLY_TOKENS;
  const cost = model.price?.({ inputTokens, outputTokens, cachedTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 });
  return typeof cost === 'number' ? { cost, tokens: 0 } : { cost: 0, tokens: inputTokens + outputTokens };
}

const amountBy = (size: (unit: keyof Amount) => number): Amount => ({ cost: size('cost'), tokens: size('tokens') });

/** Why a call could not start even if it were the only one. */
function obstacleTo({ amount, kind }: Request, ceilings: Ceiling[]): Obstacle | undefined {
  const isSpent = ({ spent, limit }: Ceiling) => spent >= limit;
  function refuses(ceiling: Ceiling) {
    const { unit, spent, limit } = ceiling;
    if (isSpent(ceiling)) return kind !== 'last' || amount[unit] > 0 || !limit;
    // An estimate alone locks nobody out of a limit that they have not touched.
    if (!amount[unit] || !spent) return false;
    return kind === 'step'
      ? spent + 2 * amount[unit] > limit || spent > limit * WRAP_UP_AT
      : spent + amount[unit] > limit;
  }
  const refusing = ceilings.find(refuses);
  return refusing?.obstacle(isSpent(refusing));
}

export function createReservations(db: Database, limits: Limits) {
  const holder = randomUUID();
  const accounts = new Map<string, Account>();
  let renewedAt = 0;
  let renewal: Promise<void> | undefined;
  let isDue = false;
  let isClosed = false;
  let timer: NodeJS.Timeout | undefined;

  /** Decides on the calls that wait, and gives what to do once the lease that covers them is stored. */
  async function lease() {
    // Taken before the read. A call that ends meanwhile is then counted twice, and never missed.
    const round = [...accounts.values()].map((account) => {
      const { lane, ownerId, held, waiting, used } = account;
      Object.assign(account, { spare: undefined, used: undefined });
      const entry: Entry = { lane, ownerId, ...total([...held].map(({ amount }) => amount)) };
      return { account, entry, requests: [...waiting], used: used ?? NOTHING, heldCount: held.size };
    });
    const day = await readDay(
      db,
      round.map(({ entry }) => entry.ownerId),
      holder,
    );
    const entries = round.map(({ entry }) => entry);
    const reservedUnder = ({ unit, covers }: Ceiling) => total([...day.reserved, ...entries].filter(covers))[unit];
    const effects: (() => void)[] = [];

    // Whoever has the fewest calls under way is served first.
    const served = round
      .toSorted((a, b) => a.heldCount - b.heldCount)
      .map(({ account, entry, requests, used }) => {
        const ceilings = ceilingsOf(day, limits, entry.lane, entry.ownerId);
        let isFull = false;
        for (const request of requests) {
          const obstacle = obstacleTo(request, ceilings);
          if (obstacle) {
            effects.push(() => request.refuse(new LimitReached(obstacle)));
            continue;
          }
          // Calls under way mostly cost less than they reserved, so one that does not fit beside them waits.
          isFull ||= ceilings.some((ceiling) => {
            const [wanted, reserved] = [request.amount[ceiling.unit], reservedUnder(ceiling)];
            return wanted > 0 && reserved > 0 && ceiling.spent + reserved + wanted > ceiling.limit;
          });
          if (isFull) continue;
          Object.assign(entry, total([entry, request.amount]));
          effects.push(request.grant);
        }
        return { account, entry, used, ceilings, isFull };
      });

    for (const { account, entry, used, ceilings } of served.some(({ isFull }) => isFull) ? [] : served) {
      const freeUnder = (ceiling: Ceiling) => ceiling.limit * WRAP_UP_AT - ceiling.spent - reservedUnder(ceiling);
      const free = amountBy((unit) => Math.min(...ceilings.filter((one) => one.unit === unit).map(freeUnder)));
      if (UNITS.some((unit) => free[unit] <= 0)) continue;
      const spare = amountBy((unit) =>
        Math.min(Math.max(used[unit], entry[unit]) * SPARE.times, free[unit] * SPARE.share),
      );
      Object.assign(entry, total([entry, spare]));
      effects.push(() => Object.assign(account, { spare }));
    }
    return { entries: entries.filter(({ cost, tokens }) => cost || tokens), effects };
  }

  /** Workers lease one at a time. The embedded database has only one. */
  function leaseAmongWorkers() {
    if (db.kind === 'embedded') return lease();
    return db.transaction(async () => {
      // No lease outlives a crash of the database, so there is no need to wait for its disk.
      await db.raw(
        "select pg_advisory_xact_lock(hashtext('reservations')), set_config('synchronous_commit', 'off', true)",
      );
      const leased = await lease();
      await db.raw(
        `with lapsed as (delete from reservations where expires_at < now() and holder <> $1)
         insert into reservations values ($1, $2, now() + interval '${LEASE}')
         on conflict (holder) do update set entries = excluded.entries, expires_at = excluded.expires_at`,
        [holder, JSON.stringify(leased.entries)],
      );
      return leased;
    });
  }

  async function renewWhileDue() {
    clearTimeout(timer);
    while (isDue) {
      isDue = false;
      const startedAt = Date.now();
      const idle = [...accounts].filter(([, { held, waiting, used }]) => !held.size && !waiting.size && !used);
      for (const [key] of idle) accounts.delete(key);
      try {
        for (const effect of (await leaseAmongWorkers()).effects) effect();
        renewedAt = startedAt;
      } catch (error) {
        const waiting = [...accounts.values()].flatMap((account) => [...account.waiting]);
        if (!waiting.length && !isClosed) report('renewing the reservations', error);
        for (const request of waiting) request.refuse(error);
      }
    }
    renewal = undefined;
    if (accounts.size && !isClosed) timer = setTimeout(renew, RENEW_EVERY_MS).unref();
  }

  function renew() {
    isDue = true;
    renewal ??= renewWhileDue();
  }

  function waitFor(account: Account, request: Request, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const onAbort = () => request.refuse(signal.reason);
      function leave() {
        signal.removeEventListener('abort', onAbort);
        return account.waiting.delete(request);
      }
      request.grant = () => leave() && account.held.add(request) && resolve();
      request.refuse = (error) => leave() && reject(error);
      signal.addEventListener('abort', onAbort);
      account.waiting.add(request);
      renew();
    });
  }

  /** A hook. It waits while other calls hold what is left, and throws `LimitReached` when too little is. */
  async function reserve({ run, log, signal }: Scope, model: Model, inputTokens: number): Promise<Release> {
    const { ownerId } = log;
    const lane = run.request.origin === 'person' ? 'chat' : 'background';
    const account: Account = accounts.get(lane + ownerId) ?? { lane, ownerId, held: new Set(), waiting: new Set() };
    accounts.set(lane + ownerId, account);
    const amount = amountOf(model, inputTokens);
    const later = run.wrapUp ? 'last' : 'step';
    const request: Request = { amount, kind: run.spent.hasWorked ? later : 'first', grant() {}, refuse() {} };
    account.used = amount;
    const { spare } = account;
    if (spare && Date.now() - renewedAt < FRESH_FOR_MS && UNITS.every((unit) => amount[unit] <= spare[unit])) {
      account.spare = amountBy((unit) => spare[unit] - amount[unit]);
      account.held.add(request);
    } else {
      await waitFor(account, request, signal);
    }

    function release(charged: Amount) {
      const { spare } = account;
      account.held.delete(request);
      if (spare) account.spare = amountBy((unit) => spare[unit] + amount[unit] - charged[unit]);
      if ([...accounts.values()].some(({ waiting }) => waiting.size)) renew();
    }
    return (charge) => {
      const charged = charge
        ? { cost: charge.cost ?? 0, tokens: charge.cost === null ? tokensOf(charge) : 0 }
        : NOTHING;
      const settle = () => release(charged);
      // It is held until the charge is on disk. Flushing now would take a commit of its own.
      setImmediate(() => log.flush().then(settle, settle));
    };
  }

  async function close() {
    isClosed = true;
    clearTimeout(timer);
    await renewal;
    // Should this fail, the lease lapses.
    if (renewedAt) await db.raw('delete from reservations where holder = $1', [holder]).catch(() => {});
  }

  return { reserve, close };
}

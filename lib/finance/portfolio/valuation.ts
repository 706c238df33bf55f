import type { z } from 'zod';
import type { Database } from '@/db/database';
import { daysBetween } from '@/lib/base/days';
import { AppError } from '@/lib/base/errors';
import { changeOver, jumpsIn, withoutJumps } from '../analytics/moves';
import { type Close, converted } from '../analytics/returns';
import { ratio, rounded, sum } from '../analytics/statistics';
import { exchangeRates } from '../currencies';
import { type Holding, holdingsOf, type Unpriced } from './holdings';
import { markOf, OLD_AFTER_DAYS, type PortfolioContext } from './marks';
import { positionsOf } from './positions';
import type { valuationQuery } from './requests';
import { riskOf } from './risk';

type Rate = ReturnType<typeof markOf> & { currency: string; pair: string; closes: Close[] };

type RateOf = (currency: string) => number | undefined;

/** Units of `base` for one of each currency that has a rate. */
async function ratesInto(context: PortfolioContext, base: string, currencies: string[]): Promise<Map<string, Rate>> {
  const foreign = [...new Set(currencies)].filter((currency) => currency !== base);
  async function rateOf(currency: string): Promise<Rate | undefined> {
    try {
      const series = await exchangeRates(context, currency, base);
      return { ...markOf(series, context.today), currency, pair: series.symbol, closes: series.bars };
    } catch (error) {
      if (context.signal.aborted || !(error instanceof AppError)) throw error;
    }
  }
  const rates = await Promise.all(foreign.map(rateOf));
  return new Map(rates.flatMap((rate) => (rate ? [[rate.currency, rate]] : [])));
}

/** How many times a file's value may be off. It is wide, since a file with no date may be months old. */
const LEEWAY = { usual: 2, underAnotherName: 1.25 };

const firstWord = (name?: string | null) => name?.toLowerCase().match(/(?!the\b)(?<![\p{L}\d])[\p{L}\d]+/u)?.[0];

/** How many times the file's value is above or below the listing's on the file's day, where the two can be compared. */
function timesOff({ series, statedValue, ...held }: Holding, rateOf: RateOf) {
  const bar = series?.bars.findLast(({ date }) => date <= held.heldOn);
  if (!statedValue || !bar || daysBetween(bar.date, held.heldOn) > OLD_AFTER_DAYS) return undefined;
  // A value with no currency beside a price in pence could be in either.
  if (!held.currency && held.scale !== 1) return undefined;
  const [statedRate, listedRate] = [held.currency ?? held.in, held.in].map(rateOf);
  if (!statedRate || !listedRate) return undefined;
  const share = Math.abs((statedValue * statedRate) / (held.quantity * bar.close * held.scale * listedRate));
  return Math.max(share, 1 / share);
}

/**
 * Whether a file speaks of something else than its ticker's listing: BA is BAE Systems to a British broker, and Boeing
 * to Yahoo. Another currency alone shows nothing, since many brokers state every holding in the account's.
 */
function isMismatched(holding: Holding, rateOf: RateOf): boolean {
  const [stated, listed] = [holding.name, holding.series?.name].map(firstWord);
  const isAbroad = holding.currency !== null && holding.currency !== holding.in;
  const isStranger = Boolean(isAbroad && stated && listed && stated !== listed);
  const off = timesOff(holding, rateOf);
  if (off === undefined) return isStranger;
  return off > (isStranger ? LEEWAY.underAnotherName : LEEWAY.usual);
}

const cents = (amount: number) => rounded(amount, 2);

/** The currency that most positions trade in. */
function usualCurrency(holdings: Holding[]): string {
  const count = (currency: string) => holdings.filter((holding) => holding.in === currency).length;
  return [...new Set(holdings.map((holding) => holding.in))].sort((a, b) => count(b) - count(a))[0] ?? 'USD';
}

/** In the base currency. Cost and value are both turned at the latest rate, so a gain leaves out the currency's move. */
function rowOf({ series, scale, worth, ...held }: Holding, today: string, rateOf: RateOf) {
  const value = worth * (rateOf(held.in) ?? 0);
  // A cost with no currency beside a price in pence could be in either.
  const costRate = held.currency || scale === 1 ? rateOf(held.currency ?? held.in) : undefined;
  const paid = held.cost === null || costRate === undefined ? null : held.cost * costRate;
  const gain = paid === null ? null : value - Math.sign(held.quantity) * paid;
  const [before, last] = [series?.bars.at(-2), series?.bars.at(-1)];
  return {
    ...held,
    name: series?.name ?? held.name,
    mark: series && { ...markOf(series, today), currency: scale === 1 ? held.in : series.currency },
    dayChange: series && before && last ? changeOver(series, before, last) : null,
    value: cents(value),
    gain: gain && cents(gain),
    gainChange: rounded(ratio(gain, paid)),
  };
}

type Row = ReturnType<typeof rowOf>;

function exposureOf(rows: Row[]) {
  const worthOf = (test: (row: Row) => boolean) => cents(sum(rows.filter(test).map(({ value }) => value)));
  const value = worthOf(() => true);
  const weightOf = (part: number) => (value > 0 ? rounded(part / value) : null);
  const groups = (nameOf: (row: Row) => string) =>
    [...new Set(rows.map(nameOf))]
      .map((name) => ({ name, value: worthOf((row) => nameOf(row) === name) }))
      .map((group) => ({ ...group, weight: weightOf(group.value) }))
      .sort((a, b) => b.value - a.value);
  const gains = rows.flatMap(({ gain }) => gain ?? []);
  return {
    value,
    long: worthOf(({ kind, quantity }) => kind !== 'cash' && quantity > 0),
    short: worthOf(({ kind, quantity }) => kind !== 'cash' && quantity < 0),
    cash: worthOf(({ kind }) => kind === 'cash'),
    /** Of the positions whose cost is known. */
    gain: gains.length > 0 ? cents(sum(gains)) : null,
    byCurrency: groups((row) => row.in),
    byAccount: groups((row) => row.account),
    positions: rows
      .map((row) => ({ ...row, weight: weightOf(row.value) }))
      .sort((a, b) => Math.abs(b.value) - Math.abs(a.value)),
  };
}

/** One unit's worth in the base currency on each day. Cash in that currency has none to follow. */
function pathOf({ series, ...held }: Holding, rates: Map<string, Rate>) {
  const rate = rates.get(held.in);
  if (!series) return rate?.closes;
  const closes = withoutJumps(series.bars, jumpsIn(series));
  return rate ? converted(closes, rate.closes) : closes;
}

/** A holding that has a price and still belongs in no total, with the cause. */
function setAside(holding: Holding, base: string, rateOf: RateOf) {
  const { series, scale: _, worth, in: from, ...held } = holding;
  if (isMismatched(holding, rateOf)) {
    const listing = `${held.symbol} is ${series?.name ?? 'a listing'} in ${from}`;
    const detail = `${listing}, which does not fit the file. Add its exchange, as in BA.L, or enter it again to confirm it.`;
    return { ...held, cause: 'mismatch', detail } satisfies Unpriced;
  }
  if (rateOf(from)) return undefined;
  const detail = `It is worth ${cents(worth)} ${from}, and there is no rate for ${from}${base}=X.`;
  return { ...held, cause: 'no_rate', detail } satisfies Unpriced;
}

/** A user's positions, exposure and risk in one currency. What cannot be priced is in `unpriced`, and in no total. */
export async function valuePortfolio(
  db: Database,
  context: PortfolioContext,
  query: z.output<typeof valuationQuery> & { symbol?: string },
) {
  const everything = await positionsOf(db, context.ownerId, context.asOf);
  const accounts = [...new Set(everything.map(({ account }) => account))].sort();
  if (query.account && !accounts.includes(query.account)) {
    throw new AppError('not_found', 'no_account', { accounts: JSON.stringify(accounts) });
  }
  const chosen = everything
    .filter(({ account }) => query.account === undefined || account === query.account)
    .filter(({ symbol, kind }) => !query.symbol || (symbol === query.symbol && kind === 'security'));
  const all = await holdingsOf(context, chosen);
  const priced = all.filter((each) => 'worth' in each);
  const currency = query.currency ?? usualCurrency(priced);
  const needed = priced.flatMap((held) => [held.in, held.currency ?? held.in]);
  const rates = await ratesInto(context, currency, needed);
  const rateOf = (from: string) => (from === currency ? 1 : rates.get(from)?.price);

  const aside = priced.flatMap((holding): Unpriced | [] => setAside(holding, currency, rateOf) ?? []);
  const valued = priced.filter((holding) => !aside.some(({ id }) => id === holding.id));
  const exposure = exposureOf(valued.map((holding) => rowOf(holding, context.today, rateOf)));
  const stakes = valued.map((holding) => ({
    symbol: holding.symbol,
    value: holding.worth * (rateOf(holding.in) ?? 0),
    closes: pathOf(holding, rates),
  }));
  return {
    currency,
    ...exposure,
    unpriced: [...all.filter((each) => 'cause' in each), ...aside],
    rates: [...rates.values()].map(({ closes: _, ...rate }) => rate),
    risk: riskOf(stakes),
    accounts,
    ...context.outages(),
  };
}

export type Portfolio = Awaited<ReturnType<typeof valuePortfolio>>;

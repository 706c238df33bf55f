import { daysBetween } from '@/lib/base/days';
import { aligned, alignedReturns, type Close, periodsPerYear, weekly } from './returns';
import { covariance, deviation, mean, quantile, ratio } from './statistics';

/** Rounding alone leaves a steady series a deviation of about 1e-16, which must not become a divisor. */
const NO_MOVEMENT = 1e-12;
const MIN_WEEKS = 26;
/** The share of days that two markets may differ by and still count as one: a halt, a missing bar. */
const SAME_CALENDAR = 0.99;

const moves = (returns: number[]) => returns.length > 1 && deviation(returns) > NO_MOVEMENT;

/** The standard deviation of returns, scaled to a year. */
export function volatility(returns: number[], perYear: number): number | null {
  return returns.length > 1 ? deviation(returns) * Math.sqrt(perYear) : null;
}

/** The mean return above `riskFree`, a yearly rate, for each unit of volatility. */
export function sharpe(returns: number[], perYear: number, riskFree: number): number | null {
  return moves(returns) ? ratio(mean(returns) * perYear - riskFree, volatility(returns, perYear)) : null;
}

/** As `sharpe`, counting only the returns below the risk-free one as risk. */
export function sortino(returns: number[], perYear: number, riskFree: number): number | null {
  const shortfalls = returns.map((value) => Math.min(value - riskFree / perYear, 0) ** 2);
  return moves(returns) ? ratio(mean(returns) * perYear - riskFree, Math.sqrt(mean(shortfalls) * perYear)) : null;
}

/** Historical: the return that only `1 - confidence` of the periods fell below. A loss is negative. */
export const valueAtRisk = (returns: number[], confidence = 0.95): number | null => quantile(returns, 1 - confidence);

/** The mean of the returns at or below the value at risk. */
export function expectedShortfall(returns: number[], confidence = 0.95): number | null {
  // 1 - 0.9 is a hair under 0.1, which would drop a return from the tail.
  const count = Math.floor((returns.length - 1) * (1 - confidence) + 1e-9) + 1;
  return returns.length > 0 ? mean(returns.toSorted((a, b) => a - b).slice(0, count)) : null;
}

export function beta(returns: number[], market: number[]): number | null {
  return moves(market) ? covariance(returns, market) / covariance(market, market) : null;
}

export function correlation(xs: number[], ys: number[]): number | null {
  return moves(xs) && moves(ys) ? covariance(xs, ys) / (deviation(xs) * deviation(ys)) : null;
}

/**
 * The returns to measure beta and correlation on. Markets with different calendars also close at different hours, so
 * that one day's news falls on two dates and daily returns understate their link. Those are paired by the week.
 */
export function pairedReturns(series: Close[][]): { perYear: number; returns: number[][] } {
  const shared = aligned(series);
  const [days = []] = shared;
  const [from, to] = [days[0]?.date ?? '', days.at(-1)?.date ?? ''];
  const ownDays = series.map((closes) => closes.filter(({ date }) => date >= from && date <= to).length);
  const byWeek = days.length < SAME_CALENDAR * Math.max(...ownDays) && weekly(days).length > MIN_WEEKS;
  const paired = byWeek ? shared.map(weekly) : shared;
  return { perYear: periodsPerYear(paired[0] ?? []), returns: alignedReturns(paired).returns };
}

/** From a peak to the first close that regains it. `depth` is a negative fraction, and `days` are calendar days. */
export type Fall = { depth: number; peak: string; trough: string; recovered: string | null; days: number };

/** How far each close is below the highest so far. A negative price is more than 100% below. */
export function drawdowns(closes: Close[]): number[] {
  let peak = 0;
  return closes.map(({ close }) => {
    peak = Math.max(peak, close);
    return peak > 0 ? close / peak - 1 : 0;
  });
}

/** Every fall, deepest first. No two overlap, and one that has not recovered is measured to the last close. */
export function fallsOf(closes: Close[]): Fall[] {
  const falls: Fall[] = [];
  let open: Fall | undefined;
  let peak = '';
  for (const [day, depth] of drawdowns(closes).entries()) {
    const { date } = closes[day] as Close;
    if (!open && depth < 0) {
      open = { depth, peak, trough: date, recovered: null, days: 0 };
      falls.push(open);
    }
    if (open) open.days = daysBetween(open.peak, date);
    if (open && depth < open.depth) Object.assign(open, { depth, trough: date });
    if (depth < 0) continue;
    if (open) open.recovered = date;
    open = undefined;
    peak = date;
  }
  return falls.sort((a, b) => a.depth - b.depth);
}

export const maxDrawdown = (closes: Close[]): number => drawdowns(closes).reduce((a, b) => Math.min(a, b), 0);

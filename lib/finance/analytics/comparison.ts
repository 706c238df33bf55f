import { daysBetween, yearsBefore } from '@/lib/days';
import { maxDrawdown } from './drawdown';
import { aligned, type Close, growthOf, periodsPerYear, returnsOf, weekly, yearlyReturns } from './returns';
import { correlation, pairedReturns, volatility } from './risk';

const MIN_RETURNS = 20;
const YEARS_SHOWN = 10;
const DAYS_DRAWN = 800;
/** The longest that a market shuts for, as China's do at the new year. */
const LONGEST_HOLIDAY = 11;

/**
 * The first and last day on which every series has a close. It starts at the close in force on `from`, or `before` it
 * for a calendar period, whose return runs from the end of the period before. With no `from` it is the last year.
 */
export function sharedWindow(series: Close[][], from: string | undefined, before: boolean) {
  const dates = (aligned(series)[0] ?? []).map(({ date }) => date);
  const to = dates.at(-1);
  if (!to) return undefined;
  const start = from ?? yearsBefore(to, 1);
  const base = dates.findLast((date) => (from && before ? date < start : date <= start));
  const first = base && daysBetween(base, start) <= LONGEST_HOLIDAY ? base : dates.find((date) => date >= start);
  return first && first < to ? { from: first, to } : undefined;
}

/** Of series with the same first and last day. Each one's own risk comes from all its own closes. */
export function compared(series: Close[][]) {
  const figures = series.map((closes) => {
    const returns = returnsOf(closes);
    return {
      ...growthOf(closes),
      volatility: returns.length < MIN_RETURNS ? null : volatility(returns, periodsPerYear(closes)),
      maxDrawdown: maxDrawdown(closes),
      byYear: Object.fromEntries(Object.entries(yearlyReturns(closes)).slice(-YEARS_SHOWN)),
    };
  });
  const { perYear, returns } = pairedReturns(series);
  const correlations = returns.map((xs) => returns.map((ys) => (xs.length < MIN_RETURNS ? null : correlation(xs, ys))));
  const drawn = aligned(series).map((closes) =>
    closes.length > DAYS_DRAWN ? [...closes.slice(0, 1), ...weekly(closes.slice(1))] : closes,
  );
  const chart = {
    dates: (drawn[0] ?? []).map(({ date }) => date),
    changes: drawn.map((closes) => closes.map((point) => growthOf([closes[0] ?? point, point]).change)),
  };
  return { figures, correlations, periodsPerYear: perYear, chart };
}

import { yearsBefore } from '@/lib/base/days';
import { type Jump, withoutJumps } from './moves';
import {
  aligned,
  type Close,
  fromCloseOf,
  growthOf,
  periodsPerYear,
  returnsOf,
  weekly,
  yearlyReturns,
} from './returns';
import { correlation, maxDrawdown, pairedReturns, volatility } from './risk';

const MIN_RETURNS = 20;
const YEARS_SHOWN = 10;
const DAYS_DRAWN = 800;

/** The first and last day on which every series has a close, from the close of `baseDay` or else of a year before. */
export function sharedWindow(series: Close[][], baseDay: string | undefined) {
  const shared = aligned(series)[0] ?? [];
  const to = shared.at(-1)?.date;
  if (!to) return undefined;
  const from = fromCloseOf(shared, baseDay ?? yearsBefore(to, 1))[0]?.date;
  return from && from < to ? { from, to } : undefined;
}

function figuresOf(closes: Close[], jumps: Jump[]) {
  const returns = returnsOf(withoutJumps(closes, jumps));
  const isBroken = jumps.length > 0;
  const years = Object.entries(yearlyReturns(closes)).slice(-YEARS_SHOWN);
  const jumpsInYear = (year: string) => jumps.some(({ date }) => date.startsWith(year));
  return {
    ...(isBroken ? { change: null, perYear: null } : growthOf(closes)),
    volatility: returns.length < MIN_RETURNS ? null : volatility(returns, periodsPerYear(closes)),
    maxDrawdown: isBroken ? null : maxDrawdown(closes),
    byYear: Object.fromEntries(years.map(([year, change]) => [year, jumpsInYear(year) ? null : change])),
  };
}

/** Of series with the same first and last day. Each one's own risk comes from all its own closes. */
export function compared(entries: { closes: Close[]; jumps: Jump[] }[]) {
  const series = entries.map(({ closes }) => closes);
  const figures = entries.map(({ closes, jumps }) => figuresOf(closes, jumps));
  const { perYear, returns } = pairedReturns(entries.map(({ closes, jumps }) => withoutJumps(closes, jumps)));
  const correlations = returns.map((xs) => returns.map((ys) => (xs.length < MIN_RETURNS ? null : correlation(xs, ys))));
  const drawn = aligned(series).map((closes) =>
    closes.length > DAYS_DRAWN ? [...closes.slice(0, 1), ...weekly(closes.slice(1))] : closes,
  );
  const chart = {
    dates: (drawn[0] ?? []).map(({ date }) => date),
    changes: drawn.map((closes, at) =>
      closes.map((point) => {
        const isPastJump = entries[at]?.jumps.some(({ date }) => date <= point.date);
        return isPastJump ? null : growthOf([closes[0] ?? point, point]).change;
      }),
    ),
  };
  return { figures, correlations, periodsPerYear: perYear, chart };
}

import { daysBetween } from '@/lib/base/days';
import { quantile } from './statistics';

/** A price, or the value of a holding, on a day. Lists of them are oldest first. */
export type Close = { date: string; close: number };

/** A rate is carried over a holiday of the currency market, but not past the end of its data. */
export const MAX_RATE_AGE_DAYS = 7;
/** The longest usual gap between bars, in days, and how many such bars make a year. */
const SLOWER_THAN_DAILY = [
  [10, 52],
  [45, 12],
  [135, 4],
] as const;

/** Each series on the dates that all of them have, so that a holiday in one market shifts nothing. */
export function aligned<Point extends Close>(series: Point[][]): Point[][] {
  const counts = new Map<string, number>();
  for (const closes of series) for (const { date } of closes) counts.set(date, (counts.get(date) ?? 0) + 1);
  return series.map((closes) => closes.filter(({ date }) => counts.get(date) === series.length));
}

/**
 * Simple returns between the shared dates, one list a series, each dated by its end. A step to or from a price that is
 * not above zero has no return, and is left out of every list.
 */
export function alignedReturns(series: Close[][]): { dates: string[]; returns: number[][] } {
  const shared = aligned(series);
  const isPriced = (day: number) => shared.every((closes) => (closes[day]?.close ?? 0) > 0);
  const steps = [...(shared[0] ?? []).entries()].filter(([day]) => isPriced(day - 1) && isPriced(day));
  return {
    dates: steps.map(([, { date }]) => date),
    returns: shared.map((closes) => steps.map(([day]) => closeAt(closes, day) / closeAt(closes, day - 1) - 1)),
  };
}

const closeAt = (closes: Close[], day: number) => (closes[day] as Close).close;

export const returnsOf = (closes: Close[]): number[] => alignedReturns([closes]).returns[0] ?? [];

/** 252 for an exchange, 365 for a market that never closes, and 52, 12, 4 or 1 for a file of slower bars. */
export function periodsPerYear(all: { date: string }[]): number {
  const closes = all.slice(-260);
  const gaps = closes.slice(1).map(({ date }, index) => daysBetween(closes[index]?.date ?? date, date));
  const gap = quantile(gaps, 0.5) ?? 1;
  if (gap > 4) return SLOWER_THAN_DAILY.find(([longest]) => gap <= longest)?.[1] ?? 1;
  // Some exchanges open on Sundays, and a few did on the odd Saturday.
  const saturdays = closes.filter(({ date }) => new Date(date).getUTCDay() === 6);
  return saturdays.length > closes.length / 12 ? 365 : 252;
}

/** From the last close on or before `day`, or from the first where they begin later. */
export function fromCloseOf<Point extends Close>(closes: Point[], day: string): Point[] {
  const start = closes.findLastIndex(({ date }) => date <= day);
  return closes.slice(Math.max(start, 0));
}

/** From the first close to the last. `perYear` is compounded over calendar time, and needs about a year. */
export function growthOf(closes: Close[]): { change: number | null; perYear: number | null } {
  const [first, last] = [closes[0], closes.at(-1)];
  if (!first || !last || first.close <= 0) return { change: null, perYear: null };
  const multiple = last.close / first.close;
  const days = daysBetween(first.date, last.date);
  return { change: multiple - 1, perYear: days >= 360 && multiple >= 0 ? multiple ** (365.25 / days) - 1 : null };
}

/** The last close of each week, which runs from Monday to Sunday. */
export function weekly(closes: Close[]): Close[] {
  const weekOf = (date: string) => Math.floor(daysBetween('1900-01-01', date) / 7);
  return [...new Map(closes.map((point) => [weekOf(point.date), point])).values()];
}

/** Each close times the latest rate on or before its day. Days with no recent rate are left out. */
export function converted(closes: Close[], rates: Close[]): Close[] {
  let next = 0;
  return closes.flatMap(({ date, close }) => {
    while ((rates[next]?.date ?? '9') <= date) next++;
    const rate = rates[next - 1];
    return rate && daysBetween(rate.date, date) <= MAX_RATE_AGE_DAYS ? [{ date, close: close * rate.close }] : [];
  });
}

/** By calendar year, each from the close of the year before, or from the first close there is. */
export function yearlyReturns(closes: Close[]): Record<string, number | null> {
  const ends = [...new Map(closes.slice(1).map((point) => [point.date.slice(0, 4), point]))];
  const startOf = (index: number) => ends[index - 1]?.[1] ?? (closes[0] as Close);
  return Object.fromEntries(ends.map(([year, end], index) => [year, growthOf([startOf(index), end]).change]));
}

/** The lowest return from any close to the one `steps` later. */
export function worstStretch(closes: Close[], steps: number): { change: number; from: string; to: string } | null {
  const stretches = closes.slice(steps).flatMap((end, index) => {
    const start = closes[index] as Close;
    return start.close > 0 ? [{ change: end.close / start.close - 1, from: start.date, to: end.date }] : [];
  });
  return stretches.length > 0 ? stretches.reduce((worst, each) => (each.change < worst.change ? each : worst)) : null;
}

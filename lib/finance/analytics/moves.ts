import type { Bar, Split } from '@/db/schema/prices';
import { daysBetween } from '@/lib/base/days';
import type { Range, Series } from '../series';
import type { Close } from './returns';
import { quantile } from './statistics';

/** Yahoo, and files saved from it, hold 32-bit floats: 114.95 arrives as 114.94999694824219. Cents always stay. */
export function withoutNoise(price: number): number {
  return Number(Math.abs(price) >= 10_000 ? price.toFixed(2) : price.toPrecision(7));
}

/** As a fraction. A move from zero or from a negative price, as oil had in April 2020, has none. */
export function changeBetween(from: number, to: number): number | null {
  return from > 0 ? Number((to / from - 1).toFixed(6)) + 0 : null;
}

export type Jump = { date: string; from: number; to: number };

const UNIT_FOLD = 50;
const SPLIT_FOLD = 1.8;
/** Five shares for four. A step this small is suspect only beside a split of its size. */
const SMALL_SPLIT_FOLD = 1.2;
const VOLUME_BARS = 20;

const foldOf = (a: number, b: number) => Math.max(a / b, b / a);

/**
 * Whether trading shows a step to be real: the day's own range covers it, or its volume is three times what a split of
 * that size would explain. Apple's halving on 2000-09-29 came on 26 times its usual volume.
 */
function wasTraded(bars: Bar[], index: number): boolean {
  const [before, { close, high, low, volume = 0 }] = [bars[index - 1] as Bar, bars[index] as Bar];
  const fold = foldOf(before.close, close);
  const slack = fold ** 0.25;
  const [bottom, top] = [Math.min(before.close, close), Math.max(before.close, close)];
  if (high && low && low <= bottom * slack && high >= top / slack) return true;
  const volumes = bars.slice(Math.max(index - VOLUME_BARS, 0), index).flatMap((bar) => bar.volume || []);
  return volumes.length >= VOLUME_BARS / 2 && volume >= 3 * fold * (quantile(volumes, 0.5) ?? 0);
}

/**
 * Steps that are more often a fault in the data than a move of the market: nearly double or half within a week, as a
 * split that was never applied leaves, or fifty-fold over any gap, as pounds among pence do.
 */
export function suspectJumps(bars: Bar[], leastFold = SPLIT_FOLD): Jump[] {
  return bars.flatMap(({ date, close }, index) => {
    const before = bars[index - 1];
    if (!before || before.close <= 0 || close <= 0) return [];
    const fold = foldOf(before.close, close);
    const isSplitLike = fold >= leastFold && daysBetween(before.date, date) <= 7 && !wasTraded(bars, index);
    return fold >= UNIT_FOLD || isSplitLike
      ? [{ date, from: withoutNoise(before.close), to: withoutNoise(close) }]
      : [];
  });
}

/** The suspect jumps after the close of `from` and up to `to`, in the light of the series' splits and dividends. */
export function jumpsIn(series: Series, { from = '0', to = '9' }: Range = {}): Jump[] {
  const { symbol, bars, splits, dividends, crashes } = series;
  const start = bars.findLastIndex(({ date }) => date <= from);
  return suspectJumps(bars.slice(Math.max(start - VOLUME_BARS, 0)), SMALL_SPLIT_FOLD).filter((jump) => {
    if (jump.date <= from || jump.date > to || crashes?.includes(jump.date)) return false;
    const paid = dividends?.find(({ date }) => date === jump.date)?.amount ?? 0;
    const fold = Math.min(foldOf(jump.from, jump.to), foldOf(jump.from, jump.to + paid));
    // An index has no splits, and the VIX does double in a day.
    if (symbol.startsWith('^')) return fold >= UNIT_FOLD;
    const isUnapplied = splits.some(
      ({ date, ratio }) => Math.abs(daysBetween(date, jump.date)) <= 7 && foldOf(fold, foldOf(ratio, 1)) < 1.05,
    );
    return fold >= SPLIT_FOLD || (fold >= SMALL_SPLIT_FOLD && isUnapplied);
  });
}

/** The change from one of a series' closes to a later one. There is none across a suspect jump. */
export function changeOver(series: Series, start: Close, end: Close): number | null {
  const isBroken = jumpsIn(series, { from: start.date, to: end.date }).length > 0;
  return isBroken ? null : changeBetween(withoutNoise(start.close), withoutNoise(end.close));
}

/** Closes whose returns are all the others': each jump's own step is cut out. Their levels mean nothing. */
export function withoutJumps(closes: Close[], jumps: Jump[]): Close[] {
  const dates = new Set(jumps.map(({ date }) => date));
  let scale = 1;
  return closes.flatMap(({ date, close }, index) => {
    const before = closes[index - 1];
    if (!before || !dates.has(date)) return [{ date, close: close * scale }];
    scale *= before.close / close;
    return [];
  });
}

/** Whether the closes step at their splits, as prices do when they are written as they traded. */
export function stepsAtSplits(bars: Bar[], splits: Split[]): boolean {
  let evidence = 0;
  for (const { date, ratio } of splits) {
    const index = bars.findIndex((bar) => bar.date >= date);
    const [before, after] = [bars[index - 1], bars[index]];
    if (!before || !after || before.close <= 0 || after.close <= 0) continue;
    const step = Math.log(before.close / after.close);
    evidence += Math.abs(step) - Math.abs(step - Math.log(ratio));
  }
  return evidence > 0;
}

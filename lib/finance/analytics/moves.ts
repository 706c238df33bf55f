import type { Bar, Split } from '@/db/schema/prices';
import { daysBetween } from '@/lib/days';
import { splitFactor } from '../series';

/** Yahoo, and files saved from it, hold 32-bit floats: 114.95 arrives as 114.94999694824219. Cents always stay. */
export function withoutNoise(price: number): number {
  return Number(Math.abs(price) >= 10_000 ? price.toFixed(2) : price.toPrecision(7));
}

/** As a fraction. A move from zero or from a negative price, as oil had in April 2020, has none. */
export function changeBetween(from: number, to: number): number | null {
  return from > 0 ? Number((to / from - 1).toFixed(6)) + 0 : null;
}

type Jump = { date: string; from: number; to: number };

/**
 * Steps that are more often a fault in the data than a move of the market: nearly double or half within a week, as a
 * split that was never applied leaves, or fifty-fold over any gap, as pounds among pence do.
 */
export function suspectJumps(bars: Bar[], leastFold = 1.8): Jump[] {
  return bars.flatMap(({ date, close }, index) => {
    const before = bars[index - 1];
    if (!before || before.close <= 0 || close <= 0) return [];
    const fold = Math.max(close / before.close, before.close / close);
    const isSuspect = fold >= 50 || (fold >= leastFold && daysBetween(before.date, date) <= 7);
    return isSuspect ? [{ date, from: withoutNoise(before.close), to: withoutNoise(close) }] : [];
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

/** Restates every bar in the shares of the last one. */
export function adjustForSplits(bars: Bar[], splits: Split[]): Bar[] {
  return bars.map(({ date, open, high, low, close, volume }) => {
    const factor = splitFactor(splits, date);
    return {
      date,
      close: close / factor,
      open: open && open / factor,
      high: high && high / factor,
      low: low && low / factor,
      volume: volume && volume * factor,
    };
  });
}

import type { Split } from '@/db/schema/prices';

/** Where companies hand out bonus shares in any ratio, such as 4.8 for 10. */
const BONUS_MARKETS = /\.(SS|SZ|BJ|TW|TWO|KS|KQ|SA)$/;

/** A split is declared in twentieths or thirds: 21 for 20, 3 for 2, 1 for 8. Yahoo writes 5 for 2 as 2499 for 1000. */
function isRound(ratio: number): boolean {
  const fold = Math.max(ratio, 1 / ratio);
  return [20, 3].some((parts) => Math.abs(Math.round(fold * parts) / (fold * parts) - 1) < 5e-4);
}

/**
 * Yahoo, and files saved from it, list a spin-off as a split, with the ratio by which it lowered the price: GE's of
 * Vernova is 1253 for 1000. Prices follow every such event, and counts of shares only those that were `declared`.
 */
export function sortSplits(symbol: string, splits: Split[]): { declared: Split[]; doubtful: Split[] } {
  const isDeclared = ({ ratio }: Split) => BONUS_MARKETS.test(symbol) || isRound(ratio);
  return { declared: splits.filter(isDeclared), doubtful: splits.filter((split) => !isDeclared(split)) };
}

import { adjustForSplits, lastDate, type Series, splitFactor, within } from './series';

/** A series as it read at a day's close: nothing later, and in that day's shares. Nothing if it had not begun. */
export function seriesAsOf(series: Series, day: string): Series | undefined {
  const known = { to: day };
  const bars = within(series.bars, known);
  if (bars.length === 0) return undefined;
  const later = splitFactor(series.splits, day);
  return {
    ...series,
    asOf: day,
    bars: adjustForSplits(bars, [{ date: '9999', ratio: 1 / later }]),
    splits: within(series.splits, known),
    dividends:
      series.dividends && within(series.dividends, known).map((paid) => ({ ...paid, amount: paid.amount * later })),
    blanks: series.blanks?.filter((date) => date <= day),
    unfinished: series.unfinished && series.unfinished <= day ? series.unfinished : undefined,
    closesAt: undefined,
    fetchedAt: undefined,
    // A copy that goes past the day lacks nothing of it, however old.
    stale: (series.stale && lastDate(series) <= day) || undefined,
  };
}

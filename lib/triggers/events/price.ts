import { z } from 'zod';
import { daysBetween } from '@/lib/days';
import { AppError } from '@/lib/errors';
import { withoutNoise } from '@/lib/finance/analytics/moves';
import { markOf, type PortfolioContext } from '@/lib/finance/portfolio/marks';
import { splitFactor, symbol } from '@/lib/finance/series';
import type { Sighting } from './sighting';

/** The latest prices go back only a few weeks, and so do their splits. */
const RECENT_DAYS = 7;

export const priceEvent = z.strictObject({
  type: z.literal('price'),
  symbol,
  op: z.enum(['above', 'below']),
  value: z.number(),
});

/** `level` is in the shares of `date`, the day of `price`. */
export type PriceMemo = { level: number; price: number; date: string; isPast: boolean; firedOn?: string };

/** Fires as the price goes past the level, and not again that day, however often it goes to and fro. */
export async function priceCrossing(
  { symbol, op, value }: z.output<typeof priceEvent>,
  before: PriceMemo | null,
  { prices, today, signal }: PortfolioContext,
): Promise<Sighting<PriceMemo | null>> {
  const isRecent = !before || daysBetween(before.date, today) <= RECENT_DAYS;
  const series = await (isRecent ? prices.latest(symbol, signal) : prices.daily(symbol, {}, signal));
  const { price, date, source, old, stale, suspect } = markOf(series, today);
  if (source === 'sample' || old || stale) {
    throw new AppError('source_failed', 'no_recent_price', { symbol, cause: series.outageDetail });
  }
  // A split that the source has yet to report looks like a crash.
  if (suspect) throw new AppError('source_failed', 'price_jump', { symbol });
  if (before && date < before.date) return { memo: before, news: [] };

  const level = before ? withoutNoise(before.level / splitFactor(series.splits, before.date)) : value;
  const isPast = op === 'above' ? price > level : price < level;
  const crossed = isPast && before?.isPast === false;
  const fires = crossed && before.firedOn !== date;
  const quoted = [price, series.currency].filter(Boolean).join(' ');
  return {
    memo: { level, price, date, isPast, firedOn: fires ? date : before?.firedOn },
    news: fires ? [`${symbol} went ${op} ${level}: it was at ${quoted} on ${date}.`] : [],
  };
}

import { z } from 'zod';
import { type CallContext, defineTool } from '@/lib/agent/tools/tool';
import { AppError } from '@/lib/errors';
import { changeBetween, withoutNoise } from '../analytics/moves';
import { periodEnds } from '../analytics/period-ends';
import type { FinanceContext } from '../context';
import { type Range, type Series, symbol, within } from '../series';
import { provenanceOf } from './provenance';

const MAX_CHECKPOINTS = 12;
const MAX_SPLITS = 3;

/** A year or a month stands for its first day. */
const firstDay = (period: string) => period + '-01-01'.slice(period.length - 4);
/** Dates are compared as text, so a month's last day may be its 31st whether it has one or not. */
const lastDay = (period: string) => period + '-12-31'.slice(period.length - 4);

// A refinement, since a date format or a pattern in the schema is refused by some providers and costs tokens in all.
const day = z
  .string()
  .trim()
  .refine((text) => !text || z.iso.date().safeParse(firstDay(text)).success, 'must be a date such as 2024-12-31')
  .optional();

function historyOf(series: Series, { from, to }: Range) {
  const end = within(series.bars, { to }).at(-1)?.date ?? '';
  const start = from ?? `${Number(end.slice(0, 4)) - 1}${end.slice(4)}`;
  const bars = within(series.bars, { from: start, to });
  const points = bars.map(({ date, close }) => ({ date, close: withoutNoise(close) }));
  const first = points.reduce((earliest) => earliest);
  const last = points.at(-1) ?? first;
  const { listing, origin } = provenanceOf(series, bars);
  const before = series.bars.findLast(({ date }) => date < first.date);
  return {
    ...listing,
    first,
    last,
    change: changeBetween(first.close, last.close),
    high: points.reduce((best, point) => (point.close > best.close ? point : best)),
    low: points.reduce((worst, point) => (point.close < worst.close ? point : worst)),
    /** A calendar year's return is measured from this close, and `change` from the first one in the range. */
    beforeRange: before && { date: before.date, close: withoutNoise(before.close) },
    count: points.length,
    ...origin,
    splits: within(series.splits, { from: first.date, to: last.date }),
    series: { dates: points.map(({ date }) => date), closes: points.map(({ close }) => close) },
  };
}

export type PriceHistory = ReturnType<typeof historyOf>;

export const priceHistory = defineTool({
  name: 'price_history',
  description:
    'Daily closes of a symbol between two dates: first, last, high, low, and change as a fraction (0.25 is +25%). The user sees a chart. With no dates, the last year of data.',
  effect: 'read',
  input: z.object({
    symbol: symbol.describe('Yahoo ticker: AAPL, 0700.HK, ^GSPC'),
    from: day.describe('YYYY-MM-DD'),
    to: day.describe('YYYY-MM-DD'),
  }),
  async run({ symbol, from, to }, { prices, signal }: CallContext & FinanceContext) {
    const range = { from: from ? firstDay(from) : undefined, to: to ? lastDay(to) : undefined };
    if (range.from && range.to && range.from > range.to) {
      throw new AppError('bad_request', `from (${from}) is after to (${to}). Swap them.`);
    }
    return historyOf(await prices.daily(symbol, range, signal), range);
  },
  summarize({ series: { dates, closes }, splits, ...figures }: PriceHistory) {
    const checkpoints = periodEnds(dates, MAX_CHECKPOINTS).map((date) => [date, closes[dates.indexOf(date)]]);
    const latestSplits = splits.length > 0 ? splits.slice(-MAX_SPLITS) : undefined;
    return { ...figures, latestSplits, closes: Object.fromEntries(checkpoints) };
  },
});

import { z } from 'zod';
import { type CallContext, defineTool } from '@/lib/agent/tools/tool';
import { yearsBefore } from '@/lib/days';
import { changeBetween, withoutNoise } from '../analytics/moves';
import { periodEnds } from '../analytics/period-ends';
import { totalReturn } from '../analytics/total-return';
import type { FinanceContext } from '../context';
import { type Range, type Series, symbol, within } from '../series';
import { provenanceOf } from './provenance';
import { day, rangeOf } from './range';

const MAX_CHECKPOINTS = 12;
const MAX_SPLITS = 3;
const MAX_DIVIDENDS = 4;

function historyOf(series: Series, { from, to }: Range) {
  const end = within(series.bars, { to }).at(-1)?.date ?? '';
  const start = from ?? yearsBefore(end, 1);
  const bars = within(series.bars, { from: start, to });
  const points = bars.map(({ date, close }) => ({ date, close: withoutNoise(close) }));
  const first = points.reduce((earliest) => earliest);
  const last = points.at(-1) ?? first;
  const { listing, origin } = provenanceOf(series, bars);
  const before = series.bars.findLast(({ date }) => date < first.date);
  const shown = { from: first.date, to: last.date };
  const dividends = within(series.dividends ?? [], shown);
  return {
    ...listing,
    first,
    last,
    change: changeBetween(first.close, last.close),
    totalReturn: dividends.length > 0 ? totalReturn(bars, dividends) : undefined,
    high: points.reduce((best, point) => (point.close > best.close ? point : best)),
    low: points.reduce((worst, point) => (point.close < worst.close ? point : worst)),
    /** A calendar year's return is measured from this close, and `change` from the first one in the range. */
    beforeRange: before && { date: before.date, close: withoutNoise(before.close) },
    count: points.length,
    ...origin,
    splits: within(series.splits, shown),
    dividends: series.dividends && dividends.map(({ date, amount }) => ({ date, amount: withoutNoise(amount) })),
    series: { dates: points.map(({ date }) => date), closes: points.map(({ close }) => close) },
  };
}

export type PriceHistory = ReturnType<typeof historyOf>;

export const priceHistory = defineTool({
  name: 'price_history',
  description:
    'Use it for a price on a past date, or the return or range over a year or period. Gives the first, last, high and low close, dividends, and change as a fraction (0.25 is +25%). The user sees a chart. With no dates, the last year of data.',
  effect: 'read',
  input: z.object({
    symbol: symbol.describe('Yahoo ticker: AAPL, 0700.HK, ^GSPC'),
    from: day,
    to: day,
  }),
  async run({ symbol, from, to }, { prices, signal }: CallContext & FinanceContext) {
    const range = rangeOf({ from, to });
    return historyOf(await prices.daily(symbol, range, signal), range);
  },
  summarize({ series: { dates, closes }, splits, dividends, ...figures }: PriceHistory) {
    const checkpoints = periodEnds(dates, MAX_CHECKPOINTS).map((date) => [date, closes[dates.indexOf(date)]]);
    const latestSplits = splits.length > 0 ? splits.slice(-MAX_SPLITS) : undefined;
    const latestDividends = dividends?.length ? dividends.slice(-MAX_DIVIDENDS) : undefined;
    return { ...figures, latestSplits, latestDividends, closes: Object.fromEntries(checkpoints) };
  },
});

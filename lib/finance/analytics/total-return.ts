import type { Bar, Dividend } from '@/db/schema/prices';
import type { Series } from '../series';
import { changeBetween } from './moves';

/** What one share at the first close is worth, with each dividend put back in at the close of its ex-date. */
function reinvested(bars: Bar[], dividends: Dividend[]): Bar[] {
  let [shares, next] = [1, 0];
  return bars.map(({ date, close }, index) => {
    for (let due = dividends[next]; due && due.date <= date; due = dividends[++next]) {
      if (index > 0 && close > 0) shares *= 1 + due.amount / close;
    }
    return { date, close: close * shares };
  });
}

/** From the first close to the last, with dividends, as a fraction. */
export function totalReturn(bars: Bar[], dividends: Dividend[]): number | null {
  const [first, last] = [bars[0], reinvested(bars, dividends).at(-1)];
  return first && last ? changeBetween(first.close, last.close) : null;
}

/** A series as its holder fared, where the source lists dividends. An index lists none, though its members pay them. */
export function withDividends(series: Series): Series {
  const { bars, dividends, adjustedFor, currency } = series;
  if (!dividends || adjustedFor !== 'splits' || currency === 'points') return series;
  return { ...series, adjustedFor: 'splits_and_dividends', bars: reinvested(bars, dividends) };
}

import type { Bar, Dividend } from '@/db/schema/prices';
import { changeBetween } from './moves';

/** From the first close to the last, with each dividend put back in at the close of its ex-date. As a fraction. */
export function totalReturn(bars: Bar[], dividends: Dividend[]): number | null {
  const [first, last] = [bars[0], bars.at(-1)];
  if (!first || !last) return null;
  let shares = 1;
  for (const { date, amount } of dividends) {
    const close = date > first.date ? bars.find((bar) => bar.date >= date)?.close : undefined;
    if (close && close > 0) shares *= 1 + amount / close;
  }
  return changeBetween(first.close, last.close * shares);
}

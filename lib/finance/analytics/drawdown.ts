import { daysBetween } from '@/lib/days';
import type { Close } from './returns';

/** From a peak to the first close that regains it. `depth` is a negative fraction, and `days` are calendar days. */
export type Fall = { depth: number; peak: string; trough: string; recovered: string | null; days: number };

/** How far each close is below the highest so far. A negative price is more than 100% below. */
export function drawdowns(closes: Close[]): number[] {
  let peak = 0;
  return closes.map(({ close }) => {
    peak = Math.max(peak, close);
    return peak > 0 ? close / peak - 1 : 0;
  });
}

/** Every fall, deepest first. No two overlap, and one that has not recovered is measured to the last close. */
export function fallsOf(closes: Close[]): Fall[] {
  const falls: Fall[] = [];
  let open: Fall | undefined;
  let peak = '';
  for (const [day, depth] of drawdowns(closes).entries()) {
    const { date } = closes[day] as Close;
    if (!open && depth < 0) {
      open = { depth, peak, trough: date, recovered: null, days: 0 };
      falls.push(open);
    }
    if (open) open.days = daysBetween(open.peak, date);
    if (open && depth < open.depth) Object.assign(open, { depth, trough: date });
    if (depth < 0) continue;
    if (open) open.recovered = date;
    open = undefined;
    peak = date;
  }
  return falls.sort((a, b) => a.depth - b.depth);
}

export const maxDrawdown = (closes: Close[]): number => drawdowns(closes).reduce((a, b) => Math.min(a, b), 0);

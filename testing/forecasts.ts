import { dayAfter } from '../lib/base/days';

/** Closes on each weekday, by date, that wander around 100. */
export function walk(from: string, to: string) {
  const closes: Record<string, number> = {};
  for (let day = from, step = 0; day <= to; day = dayAfter(day, 1), step++) {
    if (new Date(day).getUTCDay() % 6) closes[day] = Number((100 + 4 * Math.sin(step / 9) + Math.sin(step)).toFixed(2));
  }
  return closes;
}

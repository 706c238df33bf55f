export const daysAfter = (day, days) => new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

/** Closes on each weekday, by date, that wander around 100. */
export function walk(from, to) {
  const closes = {};
  for (let day = from, step = 0; day <= to; day = daysAfter(day, 1), step++) {
    if (new Date(day).getUTCDay() % 6) closes[day] = Number((100 + 4 * Math.sin(step / 9) + Math.sin(step)).toFixed(2));
  }
  return closes;
}

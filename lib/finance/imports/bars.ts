import type { Bar, Split } from '@/db/schema/prices';
import { settleDates } from './dates';
import { isMissing, settleNumbers } from './numbers';
import type { ImportOptions } from './options';
import type { PriceRow } from './price-rows';
import { refusal } from './refusal';

const NUMBERS = ['close', 'open', 'high', 'low', 'volume', 'split'] as const;
const MAX_SPLITS = 100;

function readNumbers(rows: PriceRow[], separator: string, { decimal }: ImportOptions) {
  const cells = [];
  for (const [index, row] of rows.entries()) {
    for (const field of NUMBERS) {
      const text = row[field] ?? '';
      if (!isMissing(text)) cells.push({ line: row.line, text, index, field });
    }
  }
  const { way, values } = settleNumbers(cells, separator, decimal);
  const days = rows.map((): Partial<Record<(typeof NUMBERS)[number], number>> => ({}));
  for (const [at, { index, field }] of cells.entries()) Object.assign(days[index] ?? {}, { [field]: values[at] });
  return { way, days };
}

/** The rows as bars and splits, oldest first. A row that repeats another is dropped; one that contradicts it is refused. */
export function barsOf(rows: PriceRow[], separator: string, options: ImportOptions) {
  const dates = settleDates(
    rows.map(({ line, date }) => ({ line, text: date })),
    options.dates,
  );
  const numbers = readNumbers(rows, separator, options);
  const seen = new Map<string, { line: number; bar: Bar }>();
  const splits: Split[] = [];
  for (const [index, { line }] of rows.entries()) {
    const date = dates.values[index] as string;
    const { split, ...prices } = numbers.days[index] ?? {};
    const bar = { date, ...prices } as Bar;
    const earlier = seen.get(date);
    if (earlier && earlier.bar.close !== bar.close) {
      throw refusal(`${date} has another price on line ${earlier.line}. A series has one close a day.`, line);
    }
    if (earlier) continue;
    seen.set(date, { line, bar });
    // "No split" is written as 0 by some and as 1 by others.
    if (split && split !== 1) splits.push({ date, ratio: split });
    if ((split ?? 0) < 0 || splits.length > MAX_SPLITS) {
      throw refusal('the column of splits must hold new shares for each old one, on the few days of a split.', line);
    }
  }
  const byDate = (a: { date: string }, b: { date: string }) => (a.date < b.date ? -1 : 1);
  return {
    bars: Array.from(seen.values(), ({ bar }) => bar).sort(byDate),
    splits: splits.sort(byDate),
    dates: dates.way,
    decimal: numbers.way,
  };
}

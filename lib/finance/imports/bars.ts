import type { Bar, Split } from '@/db/schema/prices';
import { type DateOrder, readDate } from './dates';
import { type DecimalMark, isMissing, readNumber } from './numbers';
import { type ImportOptions, refusal } from './options';
import type { PriceRow } from './price-rows';
import { settle } from './spelling';

const NUMBERS = ['close', 'open', 'high', 'low', 'volume', 'split'] as const;
const MAX_SPLITS = 100;

function readDates(rows: PriceRow[], { dates }: ImportOptions) {
  const cells = rows.map(({ line, date }) => ({ line, text: date }));
  return settle<DateOrder, string>(cells, {
    ways: dates ? [dates] : ['ymd', 'dmy', 'mdy'],
    read: readDate,
    noun: 'date',
    hints: {
      unreadable: 'Write a day that is not in the future, such as 2024-12-31.',
      ambiguous: 'Set the option "dates" to dmy (day first), mdy (month first) or ymd.',
    },
  });
}

async function readNumbers(rows: PriceRow[], separator: string, { decimal }: ImportOptions) {
  const cells = [];
  for (const [index, row] of rows.entries()) {
    for (const field of NUMBERS) {
      const text = row[field] ?? '';
      if (!isMissing(text)) cells.push({ line: row.line, text, index, field });
    }
  }
  // Commas between the cells and none inside them: this is the plain CSV of a program, in which 1.125 is a fraction.
  const isPlain = separator === ',' && !cells.some(({ text }) => /,|\..*\./.test(text));
  const marks: DecimalMark[] = isPlain ? ['point'] : ['point', 'comma'];
  const { way, values } = await settle(cells, {
    ways: decimal ? [decimal] : marks,
    read: readNumber,
    noun: 'number',
    hints: {
      unreadable: 'Correct it, or leave the cell empty.',
      ambiguous: 'Set the option "decimal" to point or comma.',
    },
  });
  const days = rows.map((): Partial<Record<(typeof NUMBERS)[number], number>> => ({}));
  for (const [at, { index, field }] of cells.entries()) Object.assign(days[index] ?? {}, { [field]: values[at] });
  return { way, days };
}

/** The rows as bars and splits, oldest first. A row that repeats another is dropped; one that contradicts it is refused. */
export async function barsOf(rows: PriceRow[], separator: string, options: ImportOptions) {
  const dates = await readDates(rows, options);
  const numbers = await readNumbers(rows, separator, options);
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

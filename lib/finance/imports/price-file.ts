import type { Bar, Split } from '@/db/schema/prices';
import { problem } from '@/lib/errors';
import { settleDates } from '@/lib/tables/dates';
import { currencyOf, isMissing, settleNumbers } from '@/lib/tables/numbers';
import { excerpt, refusal } from '@/lib/tables/refusal';
import { adjustForSplits, stepsAtSplits, suspectJumps } from '../analytics/moves';
import type { Series } from '../series';
import { canonicalTicker } from '../tickers';
import { expectKind, openImport } from './kinds';
import type { ImportOptions } from './options';
import { findColumns, NAMES, type PriceRow, priceRows } from './price-rows';

const MAX_SPLITS = 100;
const MAX_LISTED = 10;

const NUMBERS = ['close', 'open', 'high', 'low', 'volume', 'split'] as const;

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
function barsOf(rows: PriceRow[], separator: string, options: ImportOptions) {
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
      throw refusal(problem('two_prices', { date, line: earlier.line }), line);
    }
    if (earlier) continue;
    seen.set(date, { line, bar });
    // "No split" is written as 0 by some and as 1 by others.
    if (split && split !== 1) splits.push({ date, ratio: split });
    if ((split ?? 0) < 0 || splits.length > MAX_SPLITS) {
      throw refusal(problem('bad_splits'), line);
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

function currencyIn(rows: PriceRow[]): string | undefined {
  let found: string | undefined;
  for (const { line, close, currency } of rows) {
    const unit = currency || currencyOf(close);
    if (unit && found && unit !== found) {
      throw refusal(problem('mixed_units', { unit: excerpt(unit), earlier: excerpt(found) }), line);
    }
    found ??= unit || undefined;
  }
  return found && excerpt(found);
}

/** A price file as a series, with an account of how it was read. */
export async function readPriceFile(bytes: Uint8Array, options: ImportOptions) {
  const { text, encoding, header } = await openImport(bytes, 'prices', NAMES);
  if (!options.column) expectKind(header, 'prices');
  const columns = findColumns(header, options);
  const { rows, skipped } = await priceRows(text, header, columns, options.symbol);
  const { bars: asWritten, splits, dates, decimal } = barsOf(rows, header.separator, options);
  const splitsApplied = stepsAtSplits(asWritten, splits);
  const bars = splitsApplied ? adjustForSplits(asWritten, splits) : asWritten;

  let adjustedFor: Series['adjustedFor'] = 'unknown';
  if (columns.split !== undefined) adjustedFor = 'splits';
  if (columns.close === columns.adjusted) adjustedFor = 'splits_and_dividends';

  const { name, symbol } = rows.at(-1) ?? {};
  const unit = currencyIn(rows);
  const jumps = suspectJumps(bars);
  return {
    series: { name: name ? excerpt(name) : null, currency: options.currency ?? unit, adjustedFor, bars, splits },
    reading: {
      encoding,
      separator: header.separator,
      column: excerpt(header.cells[columns.close] ?? ''),
      dates,
      decimal,
      /** What the file calls the series, where that is not the symbol that it is stored under. */
      otherSymbol: symbol && canonicalTicker(symbol) !== options.symbol ? excerpt(symbol) : undefined,
      splitsApplied: splitsApplied ? splits.length : 0,
      skipped: { count: skipped.length, lines: skipped.slice(0, MAX_LISTED) },
      suspect: { count: jumps.length, dates: jumps.slice(0, MAX_LISTED).map(({ date }) => date) },
    },
  };
}

export type Reading = Awaited<ReturnType<typeof readPriceFile>>['reading'];

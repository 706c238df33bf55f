import { adjustForSplits, stepsAtSplits, suspectJumps } from '../analytics/moves';
import type { Series } from '../series';
import { canonicalTicker } from '../tickers';
import { barsOf } from './bars';
import { findColumns, NAMES } from './columns';
import { currencyOf } from './numbers';
import type { ImportOptions } from './options';
import { type PriceRow, priceRows } from './price-rows';
import { excerpt, refusal } from './refusal';
import { expectKind, openTable } from './table';

const MAX_LISTED = 10;

function currencyIn(rows: PriceRow[]): string | undefined {
  let found: string | undefined;
  for (const { line, close, currency } of rows) {
    const unit = currency || currencyOf(close);
    if (unit && found && unit !== found) {
      throw refusal(`this price is in ${excerpt(unit)}, and those above it are in ${excerpt(found)}.`, line);
    }
    found ??= unit || undefined;
  }
  return found && excerpt(found);
}

/** A price file as a series, with an account of how it was read. */
export async function readPriceFile(bytes: Uint8Array, options: ImportOptions) {
  const { text, encoding, header } = await openTable(bytes, 'prices', NAMES);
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

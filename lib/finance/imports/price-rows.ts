import type { Header } from '@/lib/tables/header';
import { isMissing } from '@/lib/tables/numbers';
import { excerpt, refusal } from '@/lib/tables/refusal';
import { cellAt, checkWidth, rowsOf } from '@/lib/tables/rows';
import { canonicalTicker } from '../tickers';
import type { Columns } from './columns';

const MAX_ROWS = 50_000;
const TIME_OF_DAY = /^\d\d?:\d\d(:\d\d)?$/;

/** A row's cells by what they mean, and absent where the file has no such column. */
export type PriceRow = { line: number } & Record<keyof Columns, string | undefined> & { date: string; close: string };

const hasDigits = (text: string) => /\d/.test(text);
const tickerOf = ({ symbol }: PriceRow) => symbol && canonicalTicker(symbol);
const noDate = ({ line, close }: PriceRow) => refusal(`the price ${excerpt(close)} has no date.`, line);

/** The rows that hold the symbol's prices, and the lines of those that hold no price. */
export async function priceRows(text: string, header: Header, columns: Columns, symbol: string) {
  const fields = Object.entries(columns).filter(([, index]) => index !== undefined);
  const tickers = new Set<string>();
  const skipped: number[] = [];
  let rows: PriceRow[] = [];
  let undated: PriceRow | undefined;

  for await (const written of rowsOf(text, header.separator, header.line)) {
    const { line, cells } = written;
    const values = fields.map(([field, index]) => [field, cellAt(written, index)]);
    const row: PriceRow = { line, ...Object.fromEntries(values) };
    const isWords = !hasDigits(row.date) && !hasDigits(row.close);
    const isComment = cells[0]?.startsWith('#') && !isMissing(cells[0]);
    if (isMissing(row.close) || isWords || isComment || TIME_OF_DAY.test(row.date)) {
      skipped.push(line);
      continue;
    }
    // A spreadsheet may end with totals and averages, but a price with no date among the others is a fault.
    if (!hasDigits(row.date)) {
      undated ??= row;
      skipped.push(line);
      continue;
    }
    if (undated) throw noDate(undated);
    checkWidth(written, header);
    const ticker = tickerOf(row);
    if (ticker && !tickers.has(ticker)) {
      tickers.add(ticker);
      if (tickers.size === 2) rows = rows.filter((earlier) => tickerOf(earlier) === symbol);
    }
    if (tickers.size < 2 || ticker === symbol) rows.push(row);
    if (rows.length > MAX_ROWS) throw refusal(`a series has at most ${MAX_ROWS.toLocaleString('en')} days.`, line);
  }

  if (rows.length === 0 && undated) throw noDate(undated);
  if (rows.length === 0 && tickers.size > 1) {
    const some = [...tickers].slice(0, 20).map(excerpt).join(', ');
    throw refusal(`The file holds several symbols (${some}), and ${symbol} is not one. Import it as one of them.`);
  }
  if (rows.length === 0) throw refusal('no prices follow the header.', header.line);
  return { rows, skipped };
}

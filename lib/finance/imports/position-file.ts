import { readDate } from '@/lib/tables/dates';
import { excerpt, refusal, refusalAt } from '@/lib/tables/refusal';
import { type Header, indexOf } from '@/lib/tables/rows';
import { keyOf, MAX_POSITIONS } from '../portfolio/position';
import { expectKind, openImport } from './kinds';
import type { PositionOptions } from './options';
import { type Lot, lotsOf, NAMES, type PositionRow, positionRows } from './position-lots';

const MAX_LISTED = 10;

/** The day in a title such as "Positions as of 06:04 PM ET, 11/15/2020", where it can be read in only one way. */
function dateIn(titles: string[]): string | undefined {
  const title = titles.find((line) => /as of|截至/i.test(line)) ?? '';
  const [text = ''] = /\d{1,4}[./年-]\d\d?[./月-]\d{1,4}/.exec(title) ?? [];
  const orders = /\bE[SD]?T\b/.test(title) ? (['mdy'] as const) : (['mdy', 'dmy'] as const);
  const [date, ...others] = new Set(orders.flatMap((order) => readDate(text, order) ?? []));
  return others.length === 0 ? date : undefined;
}

const added = (a: number | null, b: number | null) =>
  a === null || b === null ? null : Number((a + b).toPrecision(15));

/** One position for all the lots of a symbol in an account. */
function merge(lots: { line: number; lot: Lot }[]): Lot[] {
  const positions = new Map<string, Lot>();
  for (const { line, lot } of lots) {
    const earlier = positions.get(keyOf(lot));
    if (earlier && earlier.currency !== lot.currency && earlier.currency && lot.currency) {
      throw refusalAt(line, 'mixed_currencies', {
        symbol: lot.symbol,
        currency: lot.currency,
        earlier: earlier.currency,
      });
    }
    const sums = earlier && {
      quantity: added(earlier.quantity, lot.quantity) ?? 0,
      cost: earlier.quantity * lot.quantity < 0 ? null : added(earlier.cost, lot.cost),
      statedValue: added(earlier.statedValue, lot.statedValue),
    };
    positions.set(keyOf(lot), { ...lot, ...sums });
  }
  return [...positions.values()];
}

/** A spreadsheet turns Shenzhen's 000001 into 1, which is also a share in Hong Kong. */
function checkCodes(header: Header, rows: PositionRow[]) {
  const isChinese = /代码/.test(header.cells[indexOf(header, NAMES.symbol) ?? 0] ?? '');
  const short = rows.find(({ symbol = '', quantity }) => quantity && /^[1-9]\d{0,3}$/.test(symbol));
  if (!isChinese || !short) return;
  throw refusalAt(short.line, 'lost_zeros', { code: short.symbol });
}

/** A broker's export or a person's own sheet as positions, with an account of how it was read. */
export async function readPositionFile(bytes: Uint8Array, options: PositionOptions) {
  const { text, encoding, header } = await openImport(bytes, 'positions', NAMES);
  expectKind(header, 'positions');
  const { rows, titles, accounts } = await positionRows(text, header);
  checkCodes(header, rows);
  const { lots, skipped, decimal } = lotsOf(rows, header.separator, options);
  if (lots.length === 0) throw refusalAt(header.line, 'no_positions_in_file');
  const merged = merge(lots);
  const positions = merged.filter(({ quantity }) => quantity !== 0);
  if (positions.length > MAX_POSITIONS) throw refusal('too_many_positions_in_file', { max: MAX_POSITIONS });

  const columnOf = (names: string) => header.cells[indexOf(header, names) ?? -1];
  const columns = [NAMES.symbol, NAMES.quantity].map(columnOf).concat(columnOf(NAMES.cost) ?? columnOf(NAMES.unitCost));
  return {
    positions,
    reading: {
      encoding,
      separator: header.separator,
      decimal,
      columns: columns.flatMap((name) => (name ? excerpt(name) : [])),
      /** Also those that the file shows to be empty. */
      accounts: [...new Set([...accounts.map(excerpt), ...merged.map(({ account }) => account)])],
      currencies: [...new Set(positions.flatMap(({ currency }) => currency ?? []))],
      date: options.date ?? dateIn(titles) ?? null,
      mergedLots: lots.length - merged.length,
      skipped: { count: skipped.length, lines: skipped.slice(0, MAX_LISTED) },
    },
  };
}

export type PositionReading = Awaited<ReturnType<typeof readPositionFile>>['reading'];

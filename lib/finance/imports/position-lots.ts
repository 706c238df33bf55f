import { problem } from '@/lib/errors';
import { currencyOf, settleNumbers } from '@/lib/tables/numbers';
import { excerpt, refusal } from '@/lib/tables/refusal';
import { currencyNamed, majorOf } from '../currencies';
import type { Position } from '../portfolio/position';
import { symbol as ticker } from '../series';
import type { PositionOptions } from './options';
import type { PositionRow } from './position-rows';

const NUMBERS = ['quantity', 'value', 'cost', 'unitCost'] as const;
// Not in any case, since SUM is a ticker.
const TOTAL =
  /^(([Aa]ccount|[Gg]rand|[Pp]ortfolio) )?([Tt]otals?|TOTALS?|Subtotal|Summe|Gesamt|Sum|Average|合计|总计|小计):?$/;
// Fidelity marks the money market fund that stands for an account's cash with two stars.
const CASH = /^cash (&|and|balance)|^(现金|资金余额|可用资金)|\*\*$/i;
const ISIN = /^[A-Z]{2}[A-Z\d]{9}\d$/;

export const DEFAULT_ACCOUNT = 'Imported';

type Amounts = { [field in (typeof NUMBERS)[number]]?: number };
export type Lot = Omit<Position, 'heldOn'>;

/** CASH is also a bank's ticker, whose row has a quantity and the bank's name. */
function isCash({ symbol = '', name = '', quantity }: PositionRow): boolean {
  if (!/^cash$/i.test(symbol || name)) return CASH.test(symbol || name);
  return !quantity || !name || /cash/i.test(name);
}

/** A row of a symbol with no quantity would be a holding lost, unlike a total, a note or a heading. */
function isHolding(row: PositionRow): boolean {
  const { line, label, symbol, name, quantity, value, cost, unitCost } = row;
  if (TOTAL.test(symbol ?? label) || label.startsWith('#')) return false;
  if (isCash(row)) return Boolean(value ?? quantity);
  if (quantity && !(symbol ?? name))
    throw refusal(problem('quantity_without_symbol', { quantity: excerpt(quantity) }), line);
  if (!quantity && (value ?? cost ?? unitCost) && ticker.safeParse(symbol).success) {
    throw refusal(problem('no_quantity', { symbol: excerpt(symbol ?? '') }), line);
  }
  return Boolean(quantity);
}

function unitOf(row: PositionRow, options: PositionOptions): string | undefined {
  const written = row.currency ?? currencyOf([row.cost, row.unitCost, row.value, row.quantity].join(' '));
  if (!written) return options.currency;
  const unit = currencyNamed(written) ?? options.currency ?? (written === '$' ? 'USD' : undefined);
  if (unit) return unit;
  throw refusal(problem('ambiguous_currency', { text: excerpt(written) }), row.line);
}

function lotOf(row: PositionRow, amounts: Amounts, options: PositionOptions): Lot {
  const account = excerpt(row.account ?? options.account ?? DEFAULT_ACCOUNT);
  const unit = unitOf(row, options);
  const { currency = null, scale = 1 } = unit ? majorOf(unit) : {};
  const scaled = (amount?: number) => (amount === undefined ? null : Number((amount * scale).toPrecision(15)));
  const { quantity = 0, value, unitCost } = amounts;
  if (isCash(row) || (row.symbol === currency && !row.cost && !row.unitCost)) {
    if (!currency) throw refusal(problem('cash_without_currency'), row.line);
    const cash = (value ?? quantity) * scale;
    return {
      account,
      kind: 'cash',
      symbol: currency,
      name: null,
      quantity: cash,
      cost: null,
      currency,
      statedValue: null,
    };
  }
  // Brokers also write a class of shares as BRK/B or BRK B.
  const { data: symbol } = ticker.safeParse(row.symbol?.replace(/^([A-Z]{1,5})[/ ]([AB])$/i, '$1-$2'));
  const isListed = symbol !== undefined && !ISIN.test(symbol);
  const paid = scaled(amounts.cost ?? (unitCost === undefined ? undefined : unitCost * quantity));
  return {
    account,
    kind: isListed ? 'security' : 'other',
    symbol: symbol ?? excerpt(row.symbol ?? row.name ?? ''),
    name: row.name ? excerpt(row.name) : null,
    quantity,
    // What a short sale brought in is written with either sign.
    cost: paid && Math.abs(paid),
    currency,
    statedValue: scaled(value),
  };
}

/** The rows that hold something, as lots, and the lines of the others. */
export function lotsOf(rows: PositionRow[], separator: string, options: PositionOptions) {
  const held = new Set(rows.filter(isHolding));
  const cells = [...held].flatMap((row) =>
    NUMBERS.flatMap((field) => (row[field] ? [{ row, field, line: row.line, text: row[field] }] : [])),
  );
  const { way, values } = settleNumbers(cells, separator, options.decimal);
  const amounts = new Map<PositionRow, Amounts>();
  for (const [at, { row, field }] of cells.entries()) amounts.set(row, { ...amounts.get(row), [field]: values[at] });
  return {
    lots: [...amounts].map(([row, numbers]) => ({ line: row.line, lot: lotOf(row, numbers, options) })),
    skipped: rows.filter((row) => !held.has(row)).map(({ line }) => line),
    decimal: way,
  };
}

import { problem } from '@/lib/errors';
import { asHeader, type Header, indexOf, listed } from '@/lib/tables/header';
import { isMissing } from '@/lib/tables/numbers';
import { refusal } from '@/lib/tables/refusal';
import { cellAt, checkWidth, type Row, rowsOf } from '@/lib/tables/rows';
import { SIGNS } from './kinds';

const MAX_ROWS = 10_000;

export const NAMES = {
  symbol: 'symbol ticker tickersymbol code 证券代码 股票代码 代码 instrument stock symboolisin symbolisin isin',
  name: 'description name securityname investmentname security product 证券名称 股票名称 名称 bezeichnung',
  account: 'accountnumber account accountname accountid clientaccountid portfolio 账户 资金账号 depot',
  currency: 'currency currencyprimary ccy 币种 货币 wahrung devise',
  quantity: SIGNS.quantity,
  value: SIGNS.value,
  cost: SIGNS.cost,
  unitCost: SIGNS.unitCost,
};

/** A row's cells by what they mean. An empty cell, or a dash, is absent. */
export type PositionRow = { line: number; label: string } & { [field in keyof typeof NAMES]?: string };

// Schwab puts each account under a line of its own, which ends with the last digits of its number.
const ACCOUNT_LINE = /^(?:Positions for (?:account )?)?(.{0,80}?(?:X{2,}-?|\.{3}|…|\*{2,})\d{3,4})\b/;

const namesColumns = (header: Header) =>
  [NAMES.symbol, NAMES.quantity].every((names) => indexOf(header, names) !== undefined);

const fieldsOf = (header: Header) =>
  Object.entries(NAMES).map(([field, names]) => [field, indexOf(header, names) ?? -1] as const);

function rowOf(row: Row, fields: ReturnType<typeof fieldsOf>): PositionRow {
  // ="000001" is how an export keeps a spreadsheet from the zeros.
  const textAt = (index: number) => cellAt(row, index).replace(/^="(.*)"$/, '$1');
  const values = fields.map(([field, index]) => [field, textAt(index)]).filter(([, text = '']) => !isMissing(text));
  return { line: row.line, label: textAt(row.cells.findIndex(Boolean)), ...Object.fromEntries(values) };
}

/** The rows below each header, since a file of several accounts repeats it, and the lines above the first. */
export async function positionRows(text: string, first: Header) {
  if (!namesColumns(first)) {
    const lacking = indexOf(first, NAMES.symbol) === undefined ? 'Symbol' : 'Quantity';
    throw refusal(problem('no_column', { name: lacking, columns: listed(first) }), first.line);
  }
  const titles: string[] = [];
  const rows: PositionRow[] = [];
  const accounts = new Set<string>();
  let [header, fields] = [first, fieldsOf(first)];
  let account: string | undefined;

  for await (const row of rowsOf(text, first.separator)) {
    const words = row.cells.filter(Boolean);
    const section = words.length <= 2 ? ACCOUNT_LINE.exec(words[0] ?? '')?.[1] : undefined;
    if (section) accounts.add(section);
    account = section ?? account;
    if (row.line < first.line) titles.push(words.join(', '));
    if (row.line <= first.line || section) continue;
    const asNames = asHeader(row, first.separator);
    if (namesColumns(asNames)) {
      [header, fields] = [asNames, fieldsOf(asNames)];
      continue;
    }
    const read = { account, ...rowOf(row, fields) };
    if (read.quantity) checkWidth(row, header);
    if (rows.push(read) > MAX_ROWS)
      throw refusal(problem('too_many_lots', { max: MAX_ROWS.toLocaleString('en') }), row.line);
  }
  return { rows, titles, accounts: [...accounts] };
}

import { excerpt, type ImportOptions, refusal } from './options';
import { headRows, type Row } from './table';

/** Header names as `plain` leaves them, the most wanted first. */
const NAMES = {
  date: 'date tradedate tradingdate observationdate datetime timestamp snappedat day time timeopen 日期 交易日期 时间 日付 data datum fecha',
  close:
    'close closelast closeprice closingprice closing last lastprice 收盘价 收盘 收盤價 終値 zamkniecie schlusskurs schluss zuletzt cloture dernier cierre ultimo chiusura fechamento bidclose',
  adjusted: 'adjclose adjustedclose closeadj',
  price: 'price nav 单位净值 kurs prix precio',
  open: 'open openprice bidopen 开盘价 开盘 otwarcie eroffnung',
  high: 'high highprice bidhigh 最高价 最高 najwyzszy hoch',
  low: 'low lowprice bidlow 最低价 最低 najnizszy tief',
  volume: 'volume vol 成交量 wolumen volumen',
  split: 'splitratio stocksplits splitcoefficient splitfactor split',
  symbol: 'symbol ticker stock tscode code 股票代码 代码',
  name: 'name 股票名称 名称',
  currency: 'currency',
};

const OTHER_KINDS = {
  'a list of positions': 'marketvalue costbasis 持仓数量',
  "a broker's list of transactions": 'quantity qty shares noofshares action buysell aantal mutatie stuck 成交数量',
  'a list of forecasts': 'probability outcome prob1',
};

type Field = keyof typeof NAMES;

export type Header = Row & { separator: string; plainCells: string[] };
export type Columns = { date: number; close: number } & { [field in Field]?: number };

/** Without case, accents, punctuation or a unit in brackets: "Zamknięcie (PLN)" is "zamkniecie". */
const plain = (name: string) =>
  name
    .slice(0, 100)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=.)[([].*[)\]]|[^\p{L}\p{N}]/gu, '');

function indexOf({ plainCells }: Header, names: string): number | undefined {
  return names
    .split(' ')
    .map((name) => plainCells.indexOf(name))
    .find((index) => index >= 0);
}

const listed = ({ cells }: Row) => cells.filter(Boolean).slice(0, 50).map(excerpt).join(', ');

/** The row that names the most known columns. Its separator is the file's. */
export function findHeader(text: string): Header {
  const vocabulary = [...Object.values(NAMES), ...Object.values(OTHER_KINDS)];
  const score = (row: Header) => vocabulary.filter((names) => indexOf(row, names) !== undefined).length;
  const rows = headRows(text).map((row) => ({ ...row, plainCells: row.cells.map(plain) }));
  const scored = rows.map((row) => ({ row, known: score(row) }));
  const [best] = scored.filter(({ known }) => known > 0).sort((a, b) => b.known - a.known);
  if (!best) throw refusal('no header names the columns. Begin with a line such as "Date,Close".', 1);
  return best.row;
}

function priceColumn(header: Header, date: number, { column, symbol }: ImportOptions): number {
  const hint = `Say which column holds the prices with the option "column". The columns are: ${listed(header)}.`;
  const named = (name: string) => header.cells.findIndex((cell) => cell.toLowerCase() === name.toLowerCase());
  if (column && named(column) < 0) throw refusal(`no column is named "${excerpt(column)}". ${hint}`, header.line);
  // A table of several series names each column after its symbol, and FRED names its only one so.
  const others = header.cells.flatMap((cell, index) => (cell && index !== date ? [index] : []));
  const isUnknown = (index: number) => Object.values(NAMES).every((names) => indexOf(header, names) !== index);
  const choices = [
    column ? named(column) : undefined,
    ...[NAMES.close, NAMES.adjusted, NAMES.price].map((names) => indexOf(header, names)),
    named(symbol),
    others.length === 1 ? others.find(isUnknown) : undefined,
  ];
  const close = choices.find((index) => index !== undefined && index >= 0 && index !== date);
  if (close === undefined) throw refusal(`no column is named Close or Price. ${hint}`, header.line);
  const name = header.cells[close] ?? '';
  const isSame = (cell: string) => (column ? cell === name : plain(cell) === plain(name));
  if (header.cells.filter(isSame).length > 1) {
    throw refusal(`several columns are named "${excerpt(name)}". Keep one of them.`, header.line);
  }
  return close;
}

export function findColumns(header: Header, options: ImportOptions): Columns {
  const at = (field: Field) => indexOf(header, NAMES[field]);
  const [kind] = Object.entries(OTHER_KINDS).find(([, names]) => indexOf(header, names) !== undefined) ?? [];
  if (kind && at('close') === undefined && !options.column) {
    throw refusal(`this looks like ${kind}, not a history of prices, which has one close a day.`, header.line);
  }
  // pandas leaves its index of dates unnamed, and yfinance calls it "Price".
  const isIndex = header.cells[0] === '' || (at('price') === 0 && at('close') !== undefined);
  const date = at('date') ?? (isIndex ? 0 : undefined);
  if (date === undefined) throw refusal(`no column is named Date. The columns are: ${listed(header)}.`, header.line);
  const close = priceColumn(header, date, options);
  const about = { symbol: at('symbol'), name: at('name'), currency: at('currency'), split: at('split') };
  // The day's other prices go with the plain close only: beside an adjusted one they are in other units.
  const isPlain = close === (at('close') ?? at('price'));
  const day = isPlain && { open: at('open'), high: at('high'), low: at('low'), volume: at('volume') };
  return { date, close, adjusted: at('adjusted'), ...about, ...day };
}

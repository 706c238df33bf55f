import { type Header, indexOf, listed, plain } from '@/lib/tables/header';
import { excerpt, refusal } from '@/lib/tables/refusal';
import { canonicalTicker } from '../tickers';
import { SIGNS } from './kinds';
import type { ImportOptions } from './options';

export const NAMES = {
  date: SIGNS.date,
  close: SIGNS.close,
  adjusted: 'adjclose adjustedclose closeadj',
  price: SIGNS.price,
  open: SIGNS.open,
  high: 'high highprice bidhigh 最高价 最高 najwyzszy hoch',
  low: 'low lowprice bidlow 最低价 最低 najnizszy tief',
  volume: 'volume vol 成交量 wolumen volumen',
  split: 'splitratio stocksplits splitcoefficient splitfactor split',
  symbol: 'symbol ticker stock tscode code 股票代码 代码',
  name: 'name 股票名称 名称',
  currency: 'currency',
};

type Field = keyof typeof NAMES;

export type Columns = { date: number; close: number } & { [field in Field]?: number };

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
    header.cells.findIndex((cell) => canonicalTicker(cell) === symbol),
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

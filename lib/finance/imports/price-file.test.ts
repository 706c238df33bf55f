import { gzipSync } from 'node:zlib';

import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { AppError } from '@/lib/base/errors';
import { readDate } from '@/lib/tables/dates';
import { readNumber } from '@/lib/tables/numbers';
import { workbookOf } from '@/testing/documents';
import { readPriceFile } from './price-file';

const read = (file, options) => readPriceFile(Buffer.from(file), { symbol: 'ACME', ...options });
const closesOf = async (file, options) =>
  Object.fromEntries((await read(file, options)).series.bars.map(({ date, close }) => [date, close]));

const PLAIN = 'Date,Close\n2024-03-12,1234.5\n2024-03-13,1240\n';
const CHINESE =
  '股票名称,交易日期,开盘价,收盘价,成交量\n示例银行,2024/3/12,1230,1234.5,9\n示例银行,2024/3/13,1235,1240,9\n';

test.each([
  ['an adjusted close beside the close', 'Date,Adj Close,Close\n2024-03-12,1,1234.5\n2024-03-13,1,1240'],
  ['US dates and dollar signs, newest first', 'Date,Close/Last\n03/13/2024, $1240.00\n03/12/2024, $1234.50'],
  [
    'named months and grouped digits',
    '\uFEFF"Date","Price","Vol."\n"Mar 13, 2024","1,240.0","1.5K"\n"March 12, 2024","1,234.5","-"',
  ],
  [
    'semicolons and decimal commas',
    'Datum;Eröffnung;Schlusskurs (EUR)\r\n12.03.2024;1;1.234,50 €\r\n13.03.2024;1;1.240,00 €',
  ],
  ['tabs and two-digit years', 'Data\tZamknięcie\r12-Mar-24\t1 234,5\r13-Mar-24\t1\u00A0240'],
  [
    'titles, blanks and totals',
    'Prices, daily\n\nDate;Close\n2024-03-12;1234.5\n;\n2024-03-13;1240\nTotal;2474.5\nSaved at 9',
  ],
  ['a total under the symbol', 'Ticker,Date,Close\nX,2024-03-12,1234.5\nX,2024-03-13,1240\nTotal,,2474.5'],
  ['a row for the time of day', 'date,close\n11:34,1300\n2024/03/13,1240\n2024/03/12,1234.5'],
  [
    'gaps, short rows and repeats',
    'Date,Close,Volume\n2024-03-11,null,\n2024-03-12,1234.5\n2024-03-13,1240,5\n2024-03-13,1240,5',
  ],
  ['times in a far zone', 'Datetime,Close\n2024-03-12 00:00:00+11:00,1234.5\n2024-03-13T23:00:00-05:00,1240'],
  ['dates taken for numbers', ',trade_date,close\n1,20240312.0,1234.5\n0,"20,240,313",1240'],
  ['counts of days and seconds', 'Date,Close\n45363,1234.5\n1710288000,1240'],
  [
    "yfinance's three header rows",
    'Price,Close,High\nTicker,ACME,ACME\nDate,,\n2024-03-12,1234.5,1\n2024-03-13,1240,1',
  ],
  ["FRED's one column", 'observation_date,SERIES1\n2024-03-11,.\n2024-03-12,1234.5\n2024-03-13,1240'],
  ['a column for each symbol', 'Date,OTHER,Acme\n2024-03-12,1,1234.5\n2024-03-13,2,1240'],
  ['rows of several symbols', 'Date,Stock,Close\n2024-03-12,OTHER,1\n2024-03-12,acme,1234.5\n2024-03-13,ACME,1240'],
  ['Chinese dates', '日期,收盘\n2024年3月12日,1234.5\n2024年3月13日,1240'],
  ['GBK', iconv.encode(CHINESE, 'gbk')],
  ['UTF-16', iconv.encode(PLAIN, 'utf-16le', { addBOM: true })],
  ['gzip', gzipSync(PLAIN)],
  [
    'a workbook',
    workbookOf({
      Prices: [
        ['Date', 'Close'],
        [new Date('2024-03-12'), 1234.5],
        [new Date('2024-03-13'), 1240],
      ],
    }),
  ],
])('reads %s', async (_, file) => {
  expect(await closesOf(file)).toEqual({ '2024-03-12': 1234.5, '2024-03-13': 1240 });
});

test.each([
  ['Date,Close\n03/04/2021,10', /Line 2: the date .* 2021-04-03 or 2021-03-04.*"dates"/, { dates: 'dmy' }, 10],
  ['Date;Close\n2021-04-03;1.234', /Line 2: the number .* 1.234 or 1234.*"decimal"/, { decimal: 'comma' }, 1234],
  ['Date,Close\n2021-04-03,"1,234"', /1234 or 1.234/, { decimal: 'point' }, 1234],
  ['Date,USD,JPY\n2021-04-03,1.125,130', /"column".*USD, JPY/, { column: 'usd' }, 1.125],
])('%j is refused until an option says how to read it', async (file, cause, options, close) => {
  await expect(read(file)).rejects.toThrow(cause);
  expect(await closesOf(file, options)).toEqual({ '2021-04-03': close });
});

test.each([
  [' \n', /empty/],
  ['Date,Close\n', /Line 1: no prices/],
  ['2024-03-12,5\n2024-03-13,6', /no header/],
  ['Price,Open\n5,6', /no column is named Date/],
  ['Date,Volume\n2024-03-12,5', /no column is named Close/],
  ['Date,Close,Close\n2024-03-12,5,6', /several columns/],
  [`${PLAIN}2024-02-30,5`, /Line 4: "2024-02-30" is not a date/],
  [`${PLAIN}2999-01-01,5`, /Line 4: .*future/],
  [`${PLAIN}2024-03-14,#DIV/0!`, /Line 4: "#DIV\/0!" is not a number/],
  [`${PLAIN}2024-03-14,1,250`, /Line 4: there are more cells/],
  [`${PLAIN},5\n2024-03-15,6`, /Line 4: the price 5 has no date/],
  [`${PLAIN}2024-03-13 10:00,5`, /Line 4: 2024-03-13 has another price on line 3/],
  [`${PLAIN}2024-03-14,"5\n2024-03-15,6`, /Line 4: a quotation mark/],
  ['Date,Close\n13/03/2024,5\n03/14/2024,6', /Line 3: .* unlike the dates above/],
  ['Date,Close\n2024-03-12,$5\n2024-03-13,€6', /Line 3: this price is in €/],
  ['Date,Symbol,Close\n2024-03-12,A,5\n2024-03-12,B,6', /several symbols \(A, B\)/],
  ['Date,Action,Quantity,Price\n2024-03-12,Buy,5,6', /list of transactions/],
  ['Account\nSymbol,Quantity,Price,Market Value\nA,5,6,30', /Line 2: .*list of positions/],
  ['Symbol,Date,Quantity,Last Price\nACME,2024-03-12,5,6', /list of positions.*Portfolio page/],
  ['question,date,probability,outcome\nq,2024-03-12,0.5,1', /list of forecasts/],
  ['{"close": 5}', /JSON/],
  ['<!DOCTYPE html><p>Sign in', /web page/],
  ['%PDF-1.7\n', /PDF file/],
])('%j is refused with its cause', async (file, cause) => {
  await expect(read(file)).rejects.toMatchObject({ status: 422, message: expect.stringMatching(cause) });
});

test.each([
  ['600519.SS', 'ts_code,trade_date,close\n000001.SZ,20240312,1\n600519.SH,20240312,5'],
  ['BRK-B', 'Date,KO,BRK.B\n2024-03-12,1,5'],
])('%s is found among several symbols, however the file spells it', async (symbol, file) => {
  expect(await closesOf(file, { symbol })).toEqual({ '2024-03-12': 5 });
});

test('a gzip file that holds more than the limit is refused', async () => {
  await expect(read(gzipSync(Buffer.alloc(21 * 1024 * 1024)))).rejects.toThrow(/more than 20 MB/);
});

test('a line or a series past its limit is refused', async () => {
  await expect(read(PLAIN + ','.repeat(20_001))).rejects.toThrow(/longer than 20,000/);
  await expect(read(PLAIN + '2024-03-14,5\n'.repeat(50_000))).rejects.toThrow(/at most 50,000 days/);
});

test.each([
  ['as traded', 400, 1],
  ['already adjusted', 100, 0],
])('prices %s end up adjusted once, with their split', async (_, close, splitsApplied) => {
  const { series, reading } = await read(`Date,Close,Stock Splits\n2024-03-12,${close},0\n2024-03-13,102,4`);
  expect(series).toMatchObject({ bars: [{ close: 100 }, { close: 102 }], splits: [{ date: '2024-03-13', ratio: 4 }] });
  expect(reading).toMatchObject({ splitsApplied, suspect: { count: 0 } });
});

test('a number reads back as any locale writes it', () => {
  const marks = { 'en-US': 'point', 'en-IN': 'point', 'de-CH': 'point', 'de-DE': 'comma', 'fr-FR': 'comma' };
  const property = fc.property(fc.integer(), fc.constantFrom(...Object.entries(marks)), (cents, [locale, mark]) => {
    expect(readNumber((cents / 100).toLocaleString(locale).normalize('NFKC'), mark)).toBe(cents / 100);
  });
  fc.assert(property, { seed: 1 });
});

test('a date reads back in any of its spellings', () => {
  const spellings = [
    ['de-DE', { dateStyle: 'short' }, 'dmy'],
    ['en-GB', { dateStyle: 'medium' }, 'mdy'],
    ['en-US', { dateStyle: 'short', timeStyle: 'short' }, 'mdy'],
    ['en-US', { dateStyle: 'full' }, 'ymd'],
    ['zh-CN', { dateStyle: 'long' }, 'dmy'],
  ];
  const days = fc.date({ min: new Date('2000-01-01'), max: new Date('2025-01-01'), noInvalidDate: true });
  const property = fc.property(days, fc.constantFrom(...spellings), (day, [locale, style, order]) => {
    const written = day.toLocaleString(locale, { ...style, timeZone: 'UTC' });
    expect(readDate(written, order)).toBe(day.toISOString().slice(0, 10));
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['Tuesday, March 12th, 2024', '2024-03-12'],
  ['12-Mar-99', '1999-03-12'],
  ['2024-02-29', '2024-02-29'],
  ['2023-02-29', undefined],
  ['2024-13-01', undefined],
  ['12 Mai 2024', undefined],
])('%s is the day %s', (written, day) => {
  expect(readDate(written, 'ymd')).toBe(day);
});

test('a damaged file is read or refused, and never crashes the reader', async () => {
  const property = fc.asyncProperty(fc.nat(PLAIN.length), fc.uint8Array({ maxLength: 12 }), async (at, noise) => {
    const file = Buffer.concat([Buffer.from(PLAIN.slice(0, at)), noise, Buffer.from(PLAIN.slice(at))]);
    const outcome = await read(file).catch((error) => error);
    expect(outcome instanceof AppError || outcome.series.bars.every(({ close }) => Number.isFinite(close))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

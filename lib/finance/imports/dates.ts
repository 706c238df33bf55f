import { isValid } from 'date-fns/isValid';
import { lightFormat } from 'date-fns/lightFormat';
import { parse } from 'date-fns/parse';
import type { ImportOptions } from './options';
import { type Cell, settle } from './spelling';

type DateOrder = NonNullable<ImportOptions['dates']>;

const DAY = 86_400_000;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+/i;
// The date is taken as written, whatever zone follows it: an export stamps a bar in its exchange's zone.
const TIME = /(T|,? +)\d{1,2}:\d\d.*$/;
// 20240131 as a spreadsheet or pandas rewrites it, having taken it for a number.
const AS_NUMBER = /^(\d\d)[,. ']?(\d{3})[,. ']?(\d{3})(?:[.,]0+)?$/;

/** Shapes of a date whose parts are set apart by spaces. Those with no order read the same way in every file. */
const SHAPES: [shape: RegExp, format: string, order?: DateOrder][] = [
  [/^\d{8}$/, 'yyyyMMdd'],
  [/^\d{4} \d\d? \d\d?$/, 'yyyy M d'],
  [/^\d{4} [a-z]+ \d\d?$/, 'yyyy MMM d'],
  [/^[a-z]+ \d\d? \d{4}$/, 'MMM d yyyy'],
  [/^[a-z]+ \d\d? \d\d$/, 'MMM d yy'],
  [/^\d\d? [a-z]+ \d{4}$/, 'd MMM yyyy'],
  [/^\d\d? [a-z]+ \d\d$/, 'd MMM yy'],
  [/^\d\d? \d\d? \d{4}$/, 'd M yyyy', 'dmy'],
  [/^\d\d? \d\d? \d{4}$/, 'M d yyyy', 'mdy'],
  [/^\d\d? \d\d? \d\d$/, 'd M yy', 'dmy'],
  [/^\d\d? \d\d? \d\d$/, 'M d yy', 'mdy'],
  [/^\d\d \d\d \d\d$/, 'yy M d', 'ymd'],
];

/** A spreadsheet's count of days, or a Unix time at midnight UTC. At another hour its day would depend on a zone. */
function fromCount(text: string): string | undefined {
  const dayAt = (time: number) => (time % DAY === 0 ? new Date(time).toISOString().slice(0, 10) : undefined);
  if (/^\d{5}$/.test(text)) return dayAt(SPREADSHEET_EPOCH + Number(text) * DAY);
  if (/^\d{9,10}$/.test(text)) return dayAt(Number(text) * 1000);
  return /^\d{12,13}$/.test(text) ? dayAt(Number(text)) : undefined;
}

function fromParts(text: string, wanted: DateOrder): string | undefined {
  const bare = text.replace(AS_NUMBER, '$1$2$3').replace(WEEKDAY, '').replace(TIME, '').toLowerCase();
  const words = bare.replace(/(?<=\d)(st|nd|rd|th)\b/, '').match(/\d+|[a-z]+/g) ?? [];
  const parts = words.map((word) => word.replace(/^([a-z]{3}).*/, '$1')).join(' ');
  const [, format] = SHAPES.find(([shape, , order = wanted]) => order === wanted && shape.test(parts)) ?? [];
  const date = format && parse(parts, format, new Date());
  return date && isValid(date) ? lightFormat(date, 'yyyy-MM-dd') : undefined;
}

/** The day that a cell names, as YYYY-MM-DD, if it is one from 1800 to tomorrow. */
export function readDate(text: string, order: DateOrder): string | undefined {
  const date = fromCount(text) ?? fromParts(text, order);
  return date && date >= '1800' && Date.parse(date) <= Date.now() + DAY ? date : undefined;
}

/** The days of a file's cells, in the one order that reads them all. */
export function settleDates(cells: Cell[], order?: DateOrder) {
  return settle<DateOrder, string>(cells, {
    ways: order ? [order] : ['ymd', 'dmy', 'mdy'],
    read: readDate,
    noun: 'date',
    hints: {
      unreadable: 'Write a day that is not in the future, such as 2024-12-31.',
      ambiguous: 'Set the option "dates" to dmy (day first), mdy (month first) or ymd.',
    },
  });
}

import type { Label } from '@/db/schema/figures';
import { cut } from '@/lib/base/text';
import { DATES } from './not-figures';
import { spaced } from './sources';
import { type Stated, statedIn } from './stated';
import { declaredScales } from './wording';

/** A number that a result or the user gave. */
export type Value = {
  label: Label;
  /** What `label.value` is multiplied by to make a plain amount, and to make a share of 1. None: it is no such thing. */
  asAmount: number[];
  asShare: number[];
  /** Whether a figure with the other sign is wrong. A cost or a drawdown is written either way. */
  signed: boolean;
  /** It is a number of things, which nobody rounds or writes with decimals. */
  counts?: boolean;
  /** It is a number of shares or a ratio, which no currency sign goes with. */
  notMoney?: boolean;
};

type Place = Omit<Label, 'value'>;

const QUOTE_REACH = 70;
/** How many numbers are read from each end of a message. */
const MESSAGE_REACH = 1000;
const PAGE_NOTE = /\[Characters \d+ to \d+ of \d+/g;
const IN_PERCENT = /percent|\bpct\b|%/i;
const A_RATIO =
  /change|growth|return|margin|yield|rate|ratio|weight|share\b|surprise|upside|move|drawdown|volatil|\bvs\b|from/;
const AN_AMOUNT = /close|price|high|\blow|open|volume|count|revenue|income|profit|\beps\b|cash|shares|strike|[se]ma\d/;
const COUNTS = /^(?:count|analysts|trades|days|rank)$|^ratings |periods per year$/;
const UNITLESS = /shares|volume|count|analysts|held|beta|correlation|sharpe|sortino|rsi|probability/;
const NOT_MONEY = /shares$|^shares out|supply$|(?:growth|volatility|beta|correlation|sharpe|sortino|held)$/;
const SIGNED = /change|(?:per|by) year|growth|return|income|margin|\beps\b|surprise|upside/;
const PERIOD_KEYS = ['date', 'end', 'asOf', 'expiry', 'published', 'filed', 'period', 'year'];
const IDS = /^(?:id|cik|url|link|symbol|name|accession)$|Id$/;
/** Texts that a model may have written, and failures, which quote what it asked for. */
const WRITTEN_TEXTS = /^(?:thesis|disproof|account|error|failure|outage)$/;

const FAILURES = /^outages$|^(?:outages?|error)Detail$/;

/** Whether a field of a record may be a model's own words or judgement, which a tool only kept. */
export function isWritten(record: object, key: string): boolean {
  if (key === 'question' || key === 'probability') return Boolean(Reflect.get(record, 'byModel'));
  return key === 'condition' || FAILURES.test(key) || (WRITTEN_TEXTS.test(key) && textAt(record, key) !== undefined);
}

const isDate = (key: string) => /^(?:FY)?(?:19|20)\d\d(?:$|[- ])/.test(key);
const isTicker = (key: string) => /^[\^A-Z\d][A-Z\d.=-]+$/.test(key) && /[A-Z]{2}/.test(key);
const textAt = (record: object, key: string) => {
  const found: unknown = Reflect.get(record, key);
  return typeof found === 'string' ? found : undefined;
};

function fieldValue(value: number, place: Place): Value {
  const field = spaced(place.field ?? '');
  const last = spaced(place.field?.split('.').at(-1) ?? '');
  const unit = place.unit ?? '';
  const signed = value < 0 || SIGNED.test(last);
  const isRatio = A_RATIO.test(last);
  let asShare = isRatio || !AN_AMOUNT.test(last) ? [1] : [];
  if (IN_PERCENT.test(field)) asShare = [0.01];
  else if (IN_PERCENT.test(unit)) asShare = [0.01, ...(isRatio ? [1] : [])];
  const label = {
    ...place,
    value,
    unit: (isRatio || UNITLESS.test(last)) && !IN_PERCENT.test(unit) ? undefined : place.unit,
  };
  return {
    label,
    asAmount: [1, ...declaredScales(`in ${unit}`)],
    asShare,
    signed,
    notMoney: NOT_MONEY.test(last),
    counts: value < 1000 && (COUNTS.test(last) || COUNTS.test(field)),
  };
}

/** A table in a filing names its scale once, maybe on a page that was not read. */
const tableScales = (declared: number[]) => (declared.length ? [...declared, 1e6] : [1e3, 1e6]);

function quoteAround(text: string, { start, text: own }: Stated): string {
  const before = text.slice(Math.max(0, start - 2 * QUOTE_REACH), start).split(/\n|[.。] /);
  const [following = ''] = text.slice(start + own.length, start + own.length + QUOTE_REACH).split(/\n|[.。] /);
  return `${before.at(-1)}${own}${cut(following, QUOTE_REACH - 1)}`.replace(/\s+/g, ' ').trim();
}

export function valuesInText(written: string, place: Place = {}): Value[] {
  // Accounts put a negative in brackets.
  const text = written.replace(/\((\d[\d.]*)\) ?%/g, '-$1%').replace(PAGE_NOTE, '');
  const stated = statedIn(text);
  const declared = stated.length ? declaredScales(text) : [];
  const ofAmounts = declared.filter((scale) => scale > 1);
  return stated.map((figure) => {
    const { size, step, sign, scale, sharedScale, currency } = figure;
    const quote = quoteAround(text, figure);
    const label = { ...place, unit: undefined, value: size * (sign || 1), quote };
    const inTable = quote.includes('|');
    let scales = [1, ...(inTable ? declared : [])];
    if (size >= 100 && step === 1) scales = [1, ...tableScales(ofAmounts)];
    if (sharedScale) scales = [1, sharedScale];
    if (scale) scales = [scale];
    const isFraction = size < 1 && !scale && !currency;
    const asShare = [...scales.filter((one) => one < 1), ...(isFraction ? [1] : [])];
    return { label, asAmount: scales.filter((one) => one >= 1), asShare, signed: false };
  });
}

/** Of a message that is a great dump of numbers, only the two ends: every other request waits while it is read. */
export function valuesInMessage(text: string): Value[] {
  const starts = Array.from(text.matchAll(/\p{Nd}[\p{Nd}.,]{0,30}/gu), ({ index }) => index);
  if (starts.length <= 2 * MESSAGE_REACH) return valuesInText(text);
  const ends = [text.slice(0, starts[MESSAGE_REACH]), text.slice(starts.at(-MESSAGE_REACH))];
  return ends.flatMap((end) => valuesInText(end));
}

function periodOf(record: object): string | undefined {
  const edge = (key: string, inner: string) =>
    textAt(record, key) ?? textAt(Object(Reflect.get(record, inner)), 'date');
  const [from, to] = [edge('from', 'first'), edge('to', 'last')];
  if (from && to) return `${from} – ${to}`;
  return PERIOD_KEYS.map((key) => textAt(record, key)).find((text) => text?.match(DATES) || isDate(text ?? ''));
}

/** A record says whose its numbers are and of when, and so does the record around it. */
export function placeOf(record: object, outer: Place = {}): Place {
  const symbol = textAt(record, 'symbol');
  const name = ['name', 'company', 'title', 'question'].map((key) => textAt(record, key)).find(Boolean);
  const own = name && symbol ? `${name} (${symbol})` : (symbol ?? name);
  const isNew = own && !outer.subject?.includes(own);
  const subject = symbol || !outer.subject ? own : `${outer.subject}, ${own}`;
  return {
    field: outer.field,
    subject: isNew && subject ? cut(subject, 120) : outer.subject,
    period: periodOf(record) ?? outer.period,
    unit: textAt(record, 'unit') ?? textAt(record, 'units') ?? textAt(record, 'currency') ?? outer.unit,
  };
}

function placeUnder(key: string, place: Place): Place {
  if (isDate(key)) return { ...place, period: key };
  if (isTicker(key)) return { ...place, subject: place.subject?.includes(key) ? place.subject : key };
  return { ...place, field: place.field ? `${place.field}.${key}` : key };
}

/** A table that is given by its columns, one of which holds the dates, as its rows. */
function rowsOf(record: object): object[] | undefined {
  const columns = Object.entries(record);
  const [, dates] = columns.find(([key]) => PERIOD_KEYS.includes(key)) ?? [];
  if (!Array.isArray(dates) || !columns.every(([, column]) => Array.isArray(column))) return undefined;
  return dates.map((_, at) => Object.fromEntries(columns.map(([key, column]) => [key, column[at]])));
}

/** Every number in a result, with what the result says of it. */
export function valuesIn(result: unknown, outer: Place = {}): Value[] {
  if (typeof result === 'number') return [fieldValue(result, outer)];
  if (typeof result === 'string') return /^\d{4}-\d\d-\d\d$/.test(result) ? [] : valuesInText(result, outer);
  if (Array.isArray(result)) return result.flatMap((item) => valuesIn(item, outer));
  if (!result || typeof result !== 'object') return [];
  const rows = rowsOf(result);
  if (rows) return valuesIn(rows, outer);
  const place = placeOf(result, outer);
  return Object.entries(result).flatMap(([key, inner]) =>
    IDS.test(key) || isWritten(result, key) ? [] : valuesIn(inner, placeUnder(key, place)),
  );
}

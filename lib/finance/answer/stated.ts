import { blank, DATES, withoutNames } from './not-figures';

/** A number as a text states it. */
export type Stated = {
  text: string;
  start: number;
  /** The digits as they are written, without sign or scale. */
  size: number;
  /** What the last digit counts: 0.1 in 28.6. */
  step: number;
  /** What its suffix multiplies it by: 1e9 for "bn", 0.01 for "%". Unset where it has none. */
  scale?: number;
  /** The suffix that it may share with the end of its range: "5 to 7 billion". */
  sharedScale?: number;
  /** By its sign or by the word before it. 0 where neither says. */
  sign: -1 | 0 | 1;
  /** "About", "over" and the like. */
  hedged: boolean;
  currency?: string;
};

const SCALES: [string, number][] = [
  ['%|[Pp]er ?cent(?:age points?)?|pct|ppts?|pp|个百分点', 0.01],
  ['bps?|basis points?|个?基点', 1e-4],
  ['[Tt]rillion|trn|tn|T|万亿|萬億', 1e12],
  ['千亿', 1e11],
  ['百亿', 1e10],
  ['[Bb]illion|bln|bn|B|b|十亿', 1e9],
  ['亿|億', 1e8],
  ['千万', 1e7],
  ['[Mm]illion|mln|mn|MM|mm|M|m|百万', 1e6],
  ['万|萬', 1e4],
  ['[Tt]housand|K|k|千', 1e3],
];
const WHOLE_SUFFIXES = SCALES.map(([pattern, scale]) => [new RegExp(`^(?:${pattern})$`), scale] as const);

export const scaleOf = (suffix = ''): number | undefined =>
  WHOLE_SUFFIXES.find(([pattern]) => pattern.test(suffix))?.[1];

const CURRENCY = '(?:US|HK|NT|[ACRS])?\\$|[€£¥₹₩]|(?:USD|EUR|GBP|CNY|RMB|HKD|JPY) ?';
const NUMBER = new RegExp(
  [
    // After a digit, a letter or a percent sign, a hyphen joins two things and is no minus.
    '(?<![A-Za-z\\d_]|\\d\\.)(?<sign>(?<![\\w%万亿元-]|[\\d%] )[-+−–])?',
    `(?<currency>${CURRENCY}|百分之)?(?<lateSign>(?<=[$€£¥])[-−])?`,
    '(?<digits>\\d{1,3}(?:,\\d{3})+(?:\\.\\d+)?(?!\\d)|\\d+,\\d\\d?(?![.,]?\\d)|\\d+(?:\\.\\d+)?|(?<=[\\s$])\\.\\d+)',
    `(?:(?<gap>[*_]{0,3}[ \u00a0\u202f]?)(?<suffix>${SCALES.map(([pattern]) => pattern).join('|')})(?![A-Za-z&]))?`,
    '(?<unit>[x×p](?![A-Za-z])| ?(?:倍|[美港欧日]?元|英镑)|(?:USD|EUR|GBP|CNY|RMB|HKD|JPY)\\b)?',
    '(?!(?<![%\\p{sc=Han}])[A-Za-z\\d]|\\.\\d)',
  ].join(''),
  'gu',
);

const HEDGE =
  '(?:about|around|roughly|approximately|approx\\.|nearly|almost|some|over|under|above|below|near|more than|less than|close to|[~≈约近超逾]|超过|将近|不到)';
const HEDGED = new RegExp(`${HEDGE}[ *_]*$`, 'i');
const after = (words: string) => new RegExp(`(?:${words})(?: by|了)? ?(?:${HEDGE})?[ *_]*$`, 'i');
const UP = after(
  '\\b(?:rose|risen|up|gained|grew|climbed|jumped|increased|(?:gain|rise|increase) of)|上涨|上升|(?<!负)增长|增加',
);
const DOWN = after(
  '\\b(?:fell|fallen|down|lost|dropped|declined|decreased|(?:fall|drop|decline|loss) of)|下跌|下降|下滑|减少|亏损',
);
const RANGE = /^ ?(?:[-–—~至到]|to|and) ?$/;
const LARGEST_COUNT = 12;

function signOf(written: string | undefined, before: string): Stated['sign'] {
  if (written) return written === '+' ? 1 : -1;
  if (UP.test(before)) return 1;
  return DOWN.test(before) ? -1 : 0;
}

/** With nothing to say that they are amounts, these are a year and a count of things: "3 risks". */
function isYearOrCount(digits: string, following: string): boolean {
  if (/^(?:19[5-9]|20[0-6])\d$/.test(digits)) return !/^ ?(?:shares|points|股(?!价)|点)/.test(following);
  const counts = /^(?:[-–]\d\d?)?(?: ?(?!shares|times|股|点)[\p{L})]|[-–]\p{L})/u.test(following);
  return /^\d+$/.test(digits) && Number(digits) <= LARGEST_COUNT && counts;
}

function read(match: RegExpExecArray, text: string): Stated & { bare: boolean } {
  const { sign, lateSign, currency, digits = '', gap = '', suffix = '', unit = '' } = match.groups ?? {};
  const decimal = /^\d+,\d\d?$/.test(digits) ? digits.replace(',', '.') : digits.replaceAll(',', '');
  // A mark must not straddle the end of an emphasis, as it would in "**391** billion".
  const outside = /[*_]/.test(gap) ? gap + suffix + unit : '';
  const before = text.slice(Math.max(0, match.index - 32), match.index);
  const end = match.index + match[0].length;
  return {
    text: text.slice(match.index, end - outside.length),
    start: match.index,
    size: Number(decimal),
    step: 10 ** -(decimal.split('.')[1]?.length ?? 0),
    scale: currency === '百分之' ? 0.01 : scaleOf(suffix),
    sign: signOf(sign ?? lateSign, before),
    hedged: HEDGED.test(before) || /^(?:左右|多|余|\+)/.test(text.slice(end, end + 2)),
    currency: currency === '百分之' ? undefined : (currency ?? /[美港欧日]?元|英镑|[A-Z]{3}/.exec(unit)?.[0])?.trim(),
    bare: match[0] === digits && isYearOrCount(digits, text.slice(end, end + 12)),
  };
}

/** A Chinese comma is narrowed only inside a number in full width: elsewhere it parts two numbers. */
const narrowed = (text: string) =>
  text.replace(/[０-９．％＋－＄￥～（）]|(?<=[０-９])，(?=[０-９]{3})/g, (wide) => wide.normalize('NFKC'));

const scan = (text: string, without: (text: string) => string) =>
  [...without(narrowed(text)).matchAll(NUMBER)].map((match) => read(match, text));

/** Every number outside a date, also those that are no figures, such as years, counts and lengths of time. */
export const everyNumberIn = (text: string): Stated[] => scan(text, (narrow) => blank(narrow, DATES));

/** The figures of a text, in order. */
export function statedIn(text: string): Stated[] {
  if (!/[\d０-９]/.test(text)) return [];
  const found = scan(text, withoutNames);
  return found.flatMap(({ bare, ...stated }, index) => {
    const next = found[index + 1];
    const opensRange = next && RANGE.test(narrowed(text.slice(stated.start + stated.text.length, next.start)));
    const isYear = bare && stated.size > LARGEST_COUNT;
    if (opensRange && next.scale && !stated.scale && !isYear) return { ...stated, sharedScale: next.scale };
    return bare || !Number.isFinite(stated.size) ? [] : stated;
  });
}

import type { Label } from '@/db/schema/figures';
import { spaced } from './sources';
import type { Stated } from './stated';
import type { Value } from './values';
import { topicsIn, type Wording } from './wording';

/** How far "about $400 billion" and a plain "$1,200" may lie from their value. */
const ROUND_NUMBER = { hedged: 0.03, plain: 0.01 };
/** A figure with fewer digits than this meets some value by chance too often, so its words must not disagree. */
const TELLING_DIGITS = 4;
const COMMON = /^(?:the|was|were|and|for|with|from|that|has|had|total|periods)$/;
/** Prose has too many ways to speak of a price, a move or a series for any to be expected. */
const NAMELESS = /^$|(?:^|\.)(?:change|closes?|price|value|observations|result|perYear|byYear|surprise|growth)$/;
const PENCE = /^GB[pX]$/;

function toleranceOf({ size, step, hedged }: Stated): number {
  const zeros = step === 1 ? 10 ** (/0*$/.exec(String(size))?.[0].length ?? 0) : step;
  const loose = hedged ? Math.min(zeros, size * ROUND_NUMBER.hedged) : Math.min(zeros / 2, size * ROUND_NUMBER.plain);
  return Math.max(step / 2, loose) * (1 + 1e-9);
}

/** For each currency that a dollar is often mistaken for, the ways to write it. */
const WRITTEN: Record<string, RegExp> = {
  CNY: /^(?:¥|CNY|RMB|元)$/,
  JPY: /^(?:¥|JPY|日元)$/,
  EUR: /^(?:€|EUR|欧元)$/,
  GBP: /^(?:£|GBP|英镑)$/,
  USD: /^(?:\$|US\$|USD|美元)$/,
};

function readingsOf({ currency }: Stated, scale: number, { label, asAmount, asShare }: Value): number[] {
  if (scale < 1) return currency ? [] : asShare;
  const inPence = PENCE.test(label.unit ?? '');
  const spellings = WRITTEN[inPence ? 'GBP' : (label.unit ?? '')];
  if (!currency || !spellings) return asAmount;
  if (!spellings.test(currency)) return [];
  return inPence ? [0.01] : asAmount;
}

/** How far the value lies from the figure, as a share of what rounding allows. */
function distance(figure: Stated, scales: number[], tolerance: number, value: Value): number {
  const amount = value.label.value;
  if (value.signed && figure.sign * amount < 0) return Infinity;
  if (value.counts && (figure.step < 1 || figure.currency || figure.size !== amount)) return Infinity;
  // Zero is no rounding of every small ratio.
  if (!figure.size && amount && !figure.scale && figure.step === 1) return Infinity;
  let least = Infinity;
  for (const scale of scales) {
    for (const reading of readingsOf(figure, scale, value)) {
      least = Math.min(least, Math.abs((Math.abs(amount) * reading) / scale - figure.size) / tolerance);
    }
  }
  return least;
}

const wordsIn = (text = '') =>
  spaced(text)
    .match(/\p{L}{3,}|\d{4}/gu)
    ?.filter((word) => !COMMON.test(word)) ?? [];

/** The share of a name's words that a text has. */
function said(text: string, name?: string): number {
  const words = wordsIn(name);
  return words.filter((word) => text.toLowerCase().includes(word.replace(/s$/, ''))).length / (words.length || 1);
}

/** The label of the table row that a value stood in. */
const rowOf = ({ quote = '' }: Label) => /^(\p{L}[^|]{2,}?) ?\|/u.exec(quote)?.[1]?.toLowerCase();

/** Whether the words name a measure or a row of some table, and the value is of something else. */
function disagrees({ near, wide }: Wording, { label, asShare }: Value, topics: string[], rows: string[]): boolean {
  const { quote, field = '' } = label;
  if (topicsIn(wide).some((topic) => topics.includes(topic))) return false;
  const namesTopic = topicsIn(near).length > 0;
  // A row such as "Percentage of sales" says nothing of what it is a percentage.
  if (namesTopic && topics.length && (!quote || (rowOf(label) && !asShare.length))) return true;
  if (!namesTopic && !rows.some((row) => near.toLowerCase().includes(row))) return false;
  // Beyond the topics, only words in the result's own language can be compared.
  if (/\p{sc=Han}/u.test(wide + quote) || (!quote && NAMELESS.test(field))) return false;
  return !said(wide, quote ?? field);
}

/** How well the words fit a value. Undefined where they speak of something else. */
function agreement(wording: Wording, value: Value, isTelling: boolean, rows: string[]): number | undefined {
  const { label } = value;
  const row = rowOf(label);
  const name = row ?? label.quote ?? spaced(label.field ?? '');
  const topics = topicsIn(name);
  // A row such as "Japan" has no topic, and its name counts in the place of one.
  const weight = row && !topics.length ? 2 : 1;
  if (!isTelling && label.subject && disagrees(wording, value, topics, rows)) return undefined;
  const fit = (text: string) =>
    Number(topicsIn(text).some((topic) => topics.includes(topic))) +
    weight * said(text, name) +
    said(text, label.subject) +
    said(text, label.period);
  return 2 * fit(wording.near) + fit(wording.wide);
}

/** Gives a function for the values that round to a figure, the likeliest first. Of two alike, the later one leads. */
export function matcherOf<Found extends Value>(values: Found[]) {
  const rows = [...new Set(values.flatMap(({ label }) => rowOf(label) ?? []))];
  return (figure: Stated, wording: Wording) => matchesOf(figure, wording, values, rows);
}

function matchesOf<Found extends Value>(figure: Stated, wording: Wording, values: Found[], rows: string[]): Found[] {
  const scales = figure.scale ? [figure.scale] : [figure.sharedScale ?? 1, 1, ...wording.scales];
  const tolerance = toleranceOf(figure);
  const isTelling = figure.size / tolerance >= 2 * 10 ** (TELLING_DIGITS - 1) * 0.99;
  const ranked = values.flatMap((value) => {
    const off = distance(figure, scales, tolerance, value);
    const fit = off <= 1 ? agreement(wording, value, isTelling, rows) : undefined;
    // Whatever the words say, 150 is sooner 150 than a round number for 148.71.
    const isLoose = off * tolerance > figure.step / 2 + tolerance * 1e-6;
    return fit === undefined ? [] : { value, rank: fit - off / 10 - (isLoose ? 100 : 0) };
  });
  return ranked
    .reverse()
    .sort((a, b) => b.rank - a.rank)
    .map(({ value }) => value);
}

import { spaced } from './sources';
import type { Stated } from './stated';
import type { Value } from './values';
import { topicsIn, type Wording } from './wording';

/** How far "about $400 billion" and a plain "$1,200" may lie from their value. */
const ROUND_NUMBER = { hedged: 0.03, plain: 0.01 };
/** A figure with fewer digits than this meets some value by chance too often, so its words must not disagree. */
const TELLING_DIGITS = 4;
const PENCE = /^GB[pX]$/;

function toleranceOf({ size, step, hedged }: Stated): number {
  const zeros = step === 1 ? 10 ** (/0*$/.exec(String(size))?.[0].length ?? 0) : step;
  const loose = hedged ? Math.min(zeros, size * ROUND_NUMBER.hedged) : Math.min(zeros / 2, size * ROUND_NUMBER.plain);
  return Math.max(step / 2, loose) * (1 + 1e-9);
}

function readingsOf(figure: Stated, scale: number, { label, asAmount, asShare }: Value): number[] {
  if (scale < 1) return figure.currency && figure.currency !== '百分之' ? [] : asShare;
  return figure.currency === '£' && PENCE.test(label.unit ?? '') ? [0.01] : asAmount;
}

/** How far the value lies from the figure, as a share of what rounding allows. */
function distance(figure: Stated, scales: number[], tolerance: number, value: Value): number {
  const amount = value.label.value;
  if (value.signed && figure.sign * amount < 0) return Infinity;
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

const wordsIn = (text = '') => spaced(text).match(/[\p{L}\d]{3,}/gu) ?? [];

/** How well the words fit a value. Undefined where they speak of something else. */
function agreement({ near, wide }: Wording, { label }: Value, isTelling: boolean): number | undefined {
  const topics = topicsIn(label.quote ?? spaced(label.field ?? ''));
  const [nearTopics, wideTopics] = [topicsIn(near), topicsIn(wide)];
  const shares = (said: string[]) => said.some((topic) => topics.includes(topic));
  if (!isTelling && !label.quote && topics.length && nearTopics.length && !shares(wideTopics)) return undefined;
  const said = (text: string, name?: string) => {
    const words = wordsIn(name);
    return words.filter((word) => text.toLowerCase().includes(word)).length / (words.length || 1);
  };
  const fit = (text: string) =>
    said(text, label.quote ?? label.field) + said(text, label.subject) + said(text, label.period);
  return 2 * (Number(shares(nearTopics)) + fit(near)) + Number(shares(wideTopics)) + fit(wide);
}

/** The values that round to a figure, the likeliest first. Of two alike, the later one leads. */
export function matchesOf<Found extends Value>(figure: Stated, wording: Wording, values: Found[]): Found[] {
  const scales = figure.scale ? [figure.scale] : [figure.sharedScale ?? 1, 1, ...wording.scales];
  const tolerance = toleranceOf(figure);
  const isTelling = figure.size / tolerance >= 2 * 10 ** (TELLING_DIGITS - 1) * 0.99;
  const ranked = values.flatMap((value) => {
    const off = distance(figure, scales, tolerance, value);
    const fit = off <= 1 ? agreement(wording, value, isTelling) : undefined;
    return fit === undefined ? [] : { value, rank: fit - off / 10 };
  });
  return ranked
    .reverse()
    .sort((a, b) => b.rank - a.rank)
    .map(({ value }) => value);
}

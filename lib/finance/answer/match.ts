import { namingOf } from './naming';
import type { Stated } from './stated';
import type { Value } from './values';
import type { Wording } from './wording';

/** How far "about $400 billion" and a plain "$1,200" may lie from their value. */
const ROUND_NUMBER = { hedged: 0.03, plain: 0.01 };
/** A figure that would meet some value by chance more often than this must not be contradicted by its words. */
const TELLING = 0.002;
/** Values within this factor of a figure are those that it could be a slip for, or meet by chance. */
const NEARBY = 3;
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

function readingsOf({ currency }: Stated, scale: number, { label, asAmount, asShare, notMoney }: Value): number[] {
  if (scale < 1) return currency ? [] : asShare;
  if (currency && notMoney) return [];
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

/** Whether the value can be read as a number of the figure's kind and about its size. */
const isNearby = (figure: Stated, scales: number[], value: Value) =>
  scales.some((scale) =>
    readingsOf(figure, scale, value).some((reading) => {
      const size = (Math.abs(value.label.value) * reading) / scale;
      return size >= figure.size / NEARBY && size <= figure.size * NEARBY + figure.step;
    }),
  );

/** The values that round to a figure, the likeliest first. Of two alike, the later one leads. */
export function matchesOf<Found extends Value>(figure: Stated, wording: Wording, values: Found[]): Found[] {
  const scales = figure.scale ? [figure.scale] : [figure.sharedScale ?? 1, 1, ...wording.scales];
  const tolerance = toleranceOf(figure);
  const nearby = values.filter((value) => isNearby(figure, scales, value));
  const fitting = nearby.filter((value) => distance(figure, scales, tolerance, value) <= 1);
  if (!fitting.length) return [];
  const rivals = nearby.filter(({ label }) => label.subject);
  const { contradicts, fit } = namingOf(wording, rivals);
  const chance = (rivals.length * 2 * tolerance) / (figure.size * 2 * Math.log(NEARBY));
  return fitting
    .filter((value) => chance < TELLING || !contradicts(value))
    .map((value) => {
      const off = distance(figure, scales, tolerance, value);
      // Whatever the words say, 150 is sooner 150 than a round number for 148.71.
      const isLoose = off * tolerance > figure.step / 2 + tolerance * 1e-6;
      return { value, rank: fit(value) - off / 10 - (isLoose ? 100 : 0) };
    })
    .reverse()
    .sort((a, b) => b.rank - a.rank)
    .map(({ value }) => value);
}

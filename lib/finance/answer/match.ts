import type { Label } from '@/db/schema/figures';
import { spaced } from './sources';
import type { Stated } from './stated';
import type { Value } from './values';
import { topicsIn, type Wording } from './wording';

// Whether the words around a figure speak of a value, or of something else that the model read.

const COMMON =
  /^(?:the|was|were|and|for|with|from|that|has|had|its|are|per|net|total|other|last|year|company|periods|results|[mb]illion)$/;
/** Prose has too many ways to speak of a price, a move or a series for any to be expected. */
const NAMELESS =
  /^$|(?<!(?:institutions|funds|latest|sold|bought)\.)\b(?:change|closes?|price|value|observations|result|perYear|byYear)$/;
/** What prose says in the place of a field's name. */
const ALSO_CALLED: [RegExp, string][] = [
  [/^surprises\./, 'eps earnings beat miss expected consensus'],
  [/^(?:institutions|funds)\.|^held/, 'stake holds holding holder owns ownership position'],
  [/^insiderTrades\./, 'sold sale selling bought purchase buying'],
];

const stem = (word: string) => word.replace(/(?<=...)(?:ing|ed|es|s|e)$/, '');

const wordsIn = (text = '') =>
  (spaced(text).match(/\p{sc=Latin}{3,}|\p{sc=Han}+|\d{4}/gu) ?? []).filter((word) => !COMMON.test(word)).map(stem);

/** What a value is called. `title` names it in full: its row's label, or the end of its field. Prose has none. */
type Name = { words: string[]; title: string[]; topics: string[]; isRow: boolean };

function nameOf({ quote, field = '' }: Label): Name {
  const row = /^(\p{L}[^|]{2,}?) ?\|/u.exec(quote ?? '')?.[1];
  const aliases = ALSO_CALLED.flatMap(([path, words]) => (path.test(field) ? words : []));
  const text = row ?? quote ?? [spaced(field), ...aliases].join(' ');
  const title = wordsIn(quote ? row : field.split('.').at(-1));
  return { words: wordsIn(text), title, topics: topicsIn(text), isRow: Boolean(row) };
}

const names = new WeakMap<Label, Name>();

function named({ label }: Value): Name {
  const name = names.get(label) ?? nameOf(label);
  names.set(label, name);
  return name;
}

function passage(text: string) {
  const words = new Set(wordsIn(text));
  const topics = topicsIn(text);
  const has = (word: string) => words.has(word) || (/\p{sc=Han}/u.test(word) && text.includes(word));
  return {
    has,
    topics,
    shareOf: (name: string[]) => name.filter(has).length / (name.length || 1),
    isOn: (name: Name) => name.topics.some((topic) => topics.includes(topic)),
  };
}

/** Reads the words around one figure. `rivals` are the values of its kind and about its size. */
function namingOf(wording: Wording, rivals: Value[]) {
  const [near, wide] = [passage(wording.near), passage(wording.wide)];
  // A clause ends at "and" or a comma, and so may hold only the end of a name.
  const titles = rivals
    .map((rival) => named(rival).title)
    .filter((title) => wide.shareOf(title) === 1 && near.shareOf(title) > 0);
  /** "Income" is not named by "provision for income taxes". */
  const isNamed = ({ title }: Name) =>
    wide.shareOf(title) === 1 &&
    !titles.some((longer) => longer.length > title.length && title.every((word) => longer.includes(word)));
  const taken = new Set(titles.flat());

  /** Whether the words name a measure or a rival, and have nothing that speaks of this value. */
  function contradicts(value: Value): boolean {
    const { quote, field = '', subject } = value.label;
    const name = named(value);
    if (!subject || wide.isOn(name)) return false;
    // A row such as "Percentage of sales" says nothing of what it is a percentage.
    const isPlain = !quote || (name.isRow && !value.asShare.length);
    if (near.topics.length && name.topics.length && isPlain) return true;
    if (isNamed(name) || (!near.topics.length && !titles.length)) return false;
    // Beyond the topics, only words in the result's own language can be compared.
    if (/\p{sc=Han}/u.test(wording.wide + quote) || (!quote && NAMELESS.test(field))) return false;
    // A holder or an outcome is named after its company or its market.
    const [whose = '', ...within] = subject.split(/(?<=\)), /);
    const shared = wordsIn(whose);
    const isOwn = (word: string) => !taken.has(word) && !shared.includes(word) && !/\d/.test(word);
    return ![...name.words, ...wordsIn(within.join(' '))].some((word) => isOwn(word) && wide.has(word));
  }

  function fit(value: Value): number {
    const name = named(value);
    // A row such as "Japan" has no topic, and its name counts in the place of one.
    const weight = name.isRow && !name.topics.length ? 2 : 1;
    const [subject, period] = [wordsIn(value.label.subject), wordsIn(value.label.period)];
    const within = ({ isOn, shareOf }: typeof near) =>
      Number(isOn(name)) + weight * shareOf(name.words) + shareOf(subject) + shareOf(period);
    return 2 * within(near) + within(wide);
  }

  return { contradicts, fit };
}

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

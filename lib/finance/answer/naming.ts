// Whether the words around a figure speak of a value, or of something else that the model read.
import type { Label } from '@/db/schema/figures';
import { spaced } from './sources';
import type { Value } from './values';
import { topicsIn, type Wording } from './wording';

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
export function namingOf(wording: Wording, rivals: Value[]) {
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

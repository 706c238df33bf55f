import type { Figure } from '@/db/schema/figures';
import type { Route } from '@/db/schema/log';
import { withoutControls } from '@/lib/base/text';
import { parseMarkdown, plain } from './paragraphs';
import { fieldName, type Source, sourcesOf, withMarks } from './sources';

type Checked = { answer: string | null; figures: Figure[]; route?: Route | null };

const WORDS = {
  en: {
    sources: 'Sources',
    user: 'Your own words',
    unsupported: 'Not found in the data',
    unverified: 'The research behind this answer was not verified.',
  },
  zh: { sources: '来源', user: '你自己的话', unsupported: '数据中未找到', unverified: '此回答所依据的研究未经核验。' },
};

function detailOf({ text, from }: Figure): string {
  const about = from ? [fieldName(from), from.period].filter(Boolean).join(', ') : '';
  return about ? `${text} (${about})` : text;
}

// Characters for private use stand for a citation's brackets, which the parser would make a link of.
const BRACKETS = /[\uE000\uE001]/g;

/** Gives citations their brackets, each as `write` spells it. */
export const withBrackets = (text: string, write = (bracket: string) => bracket): string =>
  text.replace(BRACKETS, (standIn) => write(standIn === '\uE000' ? '[' : ']'));

/** `mark` puts the number of its source after each figure. `lines` has one for each source, in the answer's language. */
export function cited({ answer, figures, route }: Checked) {
  const words = /\p{sc=Han}/u.test(answer ?? '') ? WORDS.zh : WORDS.en;
  const sources = sourcesOf(figures);
  const numberOf = (index: number) => sources.findIndex(({ id }) => id === figures[index]?.source) + 1 || '?';
  const nameOf = ({ tool, subjects }: Source) => [tool ?? words.user, ...subjects].join(', ');
  const lines = sources.map(
    (source, at) => `[${at + 1}] ${nameOf(source)}: ${[...new Set(source.figures.map(detailOf))].join('; ')}`,
  );
  const unsupported = figures.filter(({ source }) => !source).map(({ text }) => text);
  if (unsupported.length) lines.push(`[?] ${words.unsupported}: ${unsupported.join('; ')}`);
  if (route?.outcome && route.outcome !== 'verified') lines.push(`[!] ${words.unverified}`);
  return {
    mark: (source: string) =>
      withMarks(source.replace(BRACKETS, '\uFFFD'), figures, (written, at) => `${written}\uE000${numberOf(at)}\uE001`),
    heading: words.sources,
    lines: lines.map((line) => line.replace(/\s+/g, ' ')),
  };
}

/** A run's answer for a terminal or a chat app: paragraphs with no markup, and then its sources. */
export function plainText(run: Checked): string {
  const { mark, heading, lines } = cited(run);
  const body = withBrackets(plain(parseMarkdown(run.answer ?? '', mark)));
  return withoutControls(lines.length ? `${body}\n\n${[heading, ...lines].join('\n')}` : body);
}

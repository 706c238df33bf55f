// Markdown and arithmetic use the same characters: `55~135`, `120*131.25`, `>5%`. Every reader of an answer swaps those
// that are arithmetic for stand-ins before it parses, and back afterwards. Unlike a backslash, a stand-in keeps each
// offset, and does no harm where it turns out to be in code or in an address.
import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';

const SYNTAX = '*_~`<>-+=|(:&.)';
/** Unused punctuation, so that emphasis next to a stand-in opens and closes as it would next to the character. */
const FIRST_STAND_IN = 0x2e00;
const STAND_INS = /[\u2E00-\u2E0E]/g;

const protect = (text: string) =>
  text.replace(/./g, (character) => String.fromCharCode(FIRST_STAND_IN + SYNTAX.indexOf(character)));

/** Gives back the characters that `protectOperators` took, each as `write` spells it. */
export const restoreOperators = (text: string, write = (character: string) => character): string =>
  text.replace(STAND_INS, (standIn) => write(SYNTAX.charAt(standIn.charCodeAt(0) - FIRST_STAND_IN)));

const NUMBER = String.raw`[-+−~≈]?[(（]?(?:[A-Z]{0,2}\$|[€£¥￥])?[-−]?\.?\d`;

const INLINE = [
  // A range or "about". Only a pair strikes through, and not between two numbers.
  /(?<!~)~(?!~)/u,
  // Taking these out would join two numbers.
  new RegExp(String.raw`(?<=\d[.,]?)[*_~\x60]{1,9}(?=[.,]?\d)|(?<=\d[%\p{sc=Han}]?)(?:~~|_)(?=${NUMBER})`, 'u'),
  // A product.
  new RegExp(String.raw`(?<=[\p{L}\d%)）\]])\*(?=[\p{L}\d(（\[]|${NUMBER})|(?<=[\d%)] ?)\*(?= ?${NUMBER})`, 'u'),
  // A power.
  /(?<=[\d)]|\b[a-z])\*\*(?=\(?-?\d|[nt]\b)/u,
  // China's exchanges put this before the name of a company that may be delisted.
  /(?<!\*)\*(?=ST\p{sc=Han})/u,
  // As a link, `[1.2, 1.4](95%)` would lose its end, and `12.5[1](https://…)` would read 12.51.
  /(?<=\])\((?=[^\s)a-z/#<]{0,9}\d)|(?<=\d[.,]?\[\d[^\]\n]{0,40}\])\(/u,
  // A definition is not shown, and footnotes are numbered anew.
  /(?<=\[[\^\d][^\]\n]{0,99}\]):|(?<=\]):(?! *<?https?:)/u,
  // `a<b` opens no tag, and `&#49;` is no 1.
  /(?<=[a-zA-Z\d])<(?!https?:)|&(?=#|[a-z]{1,9}\d)/u,
  // What follows an opening fence is not shown.
  /(?:```|~~~)(?=[ (]?\d)/u,
];
const ESCAPE_OR_OPERATOR = new RegExp([String.raw`\\.`, ...INLINE.map(({ source }) => source)].join('|'), 'gu');

const ITEM = /^[ \t>]*(?:[-+*]|\d{1,3}[.)])[ \t]/;
const CONTAINERS = String.raw`(?<=^(?:[ \t]*(?:>|[-+*] |\d{1,3}[.)] )){0,9}[ \t]*)`;
const COMPARISON = String.raw`>(?==| ?(?!\d{1,3}[.)] )${NUMBER})`;
const OPENS_WITH_COMPARISON = new RegExp(String.raw`^\s*${COMPARISON}`);
const SPACED_SIGN = String.raw`[-+*](?=[ \t]+${NUMBER})`;

/** What would open a list or a quote: "more than", a plus, a sign after a bullet, and a year that ends in a stop. */
const LINE_START = new RegExp(
  [
    `${CONTAINERS}(?:${COMPARISON}|(?=\\+)${SPACED_SIGN})`,
    String.raw`(?<=^\s*(?:[-+*]|\d{1,3}[.)]) +)${SPACED_SIGN}`,
    String.raw`(?<=${CONTAINERS}(?:\d{4,9}|0\d{1,2}))[.)](?=\s|$)`,
  ].join('|'),
  'g',
);
/** Past this, a line is in no list or quote that anyone meant. */
const LINE_START_LENGTH = 80;

const isSum = (line = '') => /\d/.test(line) && !/[\p{L}:：#]/u.test(line);
const isQuote = (line = '') => /^\s*>/.test(line) && !OPENS_WITH_COMPARISON.test(line);

/** `above` has been through this already. */
function protectStart(line: string, above = '', below = '', neighbours: string[] = []): string {
  // In a sum that is written down the page, a dash is a minus and no bullet or underline.
  if (/^ *[-+*=] *$/.test(line) && isSum(above)) return line.replace(/\S/, protect);
  const isInSum = (isSum(above) && !ITEM.test(above)) || !neighbours.some((other) => ITEM.test(other));
  if (isSum(line) && isInSum) line = line.replace(new RegExp(`(?<=^ *)${SPACED_SIGN}`), protect);
  const quote = /^ *> /.test(line) && (isQuote(above) || isQuote(below)) ? line.indexOf('>') : -1;
  const start = line
    .slice(0, LINE_START_LENGTH)
    .replace(LINE_START, (mark, at) => (at === quote ? mark : protect(mark)));
  return start + line.slice(LINE_START_LENGTH);
}

const TABLE_RULE = /^(?=.*\|)(?=.*-)[-:|>\s]+$/;

/** The places of the pipes that part a row's cells. */
function cellBreaks(row: string): number[] {
  const [first, last] = [row.search(/[^\s>]/), row.trimEnd().length - 1];
  const marks = [...row.matchAll(/\\.|\|/g)];
  return marks.flatMap(({ 0: mark, index }) => (mark === '|' && index > first && index < last ? index : []));
}

/** A table drops the cells that its heading lacks. Pipes that touch their neighbours, as in `P(A|B)`, go first. */
function protectPipes(row: string, allowed: number): string {
  const spaces = (at: number) => Number(row[at - 1] === ' ') + Number(row[at + 1] === ' ');
  const byLikelihood = cellBreaks(row).sort((a, b) => spaces(b) - spaces(a));
  const extra = new Set(byLikelihood.slice(allowed));
  return row.replace(/\|/g, (pipe, at) => (extra.has(at) ? protect(pipe) : pipe));
}

/** The same text, with a stand-in for each character that Markdown would wrongly take for its own. */
export function protectOperators(markdown: string): string {
  const lines = markdown
    .replace(STAND_INS, '\uFFFD')
    .replace(ESCAPE_OR_OPERATOR, (found) => (found.startsWith('\\') ? found : protect(found)))
    .split('\n');
  let breaks: number | undefined;
  for (const [at, line] of lines.entries()) {
    const [above, below] = [lines[at - 1], lines[at + 1]];
    if (!line.trim()) breaks = undefined;
    const row = breaks === undefined ? line : protectPipes(line, breaks);
    if (TABLE_RULE.test(line)) breaks = Math.min(breaks ?? Infinity, cellBreaks(line).length);
    lines[at] = protectStart(row, above, below, [above || lines[at - 2] || '', below || lines[at + 2] || '']);
  }
  return lines.join('\n');
}

const TEXT_FIELDS = ['value', 'url', 'alt', 'title'];

/** Undoes `protectOperators` in a tree, and gives each item of a list the number that `source` gives it. */
export function restoreTree(tree: Root, source: string): Root {
  visit(tree, (node) => {
    for (const [field, text] of Object.entries(node)) {
      if (TEXT_FIELDS.includes(field) && text) Object.assign(node, { [field]: restoreOperators(text) });
    }
    if (node.type !== 'list' || !node.ordered) return;
    for (const item of node.children) {
      const { offset = 0 } = item.position?.start ?? {};
      item.data = { hProperties: { value: /\d+/.exec(source.slice(offset, offset + 16))?.[0] } };
    }
  });
  return tree;
}

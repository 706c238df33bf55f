import { setImmediate } from 'node:timers/promises';
import { finds, fold, termsIn } from '../memory/terms';

const PASSAGE_LENGTH = 700;
const PASSAGES_A_TURN = 200;
const MARKER = /^\[((?:Page|Sheet) .{1,40})\]$/;

type Passage = { offset: number; place?: string; text: string };

/** Whole lines where they fit, and never across a page or a sheet, so that a passage can be cited. */
function* passagesOf(content: string): Generator<Passage> {
  let passage: Passage = { offset: 0, text: '' };
  for (const { 0: line, index } of content.matchAll(/[^\n]{1,700}(?:\n+|(?<=\s)|$)|[^\n]{1,700}/gu)) {
    const place = MARKER.exec(line.trimEnd())?.[1];
    if (place || passage.text.length + line.length > PASSAGE_LENGTH) {
      yield passage;
      passage = { offset: index, place: place ?? passage.place, text: '' };
    }
    passage.text += line;
  }
  yield passage;
}

function countsIn(text: string, sought: string[]): number[] | undefined {
  // Splitting into terms is the slow part, and most passages hold none of the words.
  const folded = fold(text);
  if (!sought.some((word) => folded.includes(word))) return undefined;
  const terms = Array.from(termsIn(text), ({ term }) => term);
  const counts = sought.map((word) => terms.filter((term) => finds(word, term)).length);
  return counts.some(Boolean) ? counts : undefined;
}

/** The passages that match best by BM25, in which a rare word counts for more and repeats for little. */
export async function bestPassages<File extends { content: string }>(
  files: AsyncIterable<File>,
  sought: string[],
  limit: number,
) {
  const hits: (Passage & { file: Omit<File, 'content'>; counts: number[] })[] = [];
  let total = 0;
  for await (const { content, ...file } of files) {
    for (const passage of passagesOf(content)) {
      if (++total % PASSAGES_A_TURN === 0) await setImmediate();
      const counts = countsIn(passage.text, sought);
      if (counts) hits.push({ ...passage, file, counts });
    }
  }
  const rarities = sought
    .map((_, word) => hits.filter(({ counts }) => counts[word]).length)
    .map((found) => Math.log(1 + (total - found + 0.5) / (found + 0.5)));
  const scoreOf = (counts: number[]) =>
    counts.reduce((score, count, word) => score + ((rarities[word] ?? 0) * count) / (count + 1.2), 0);
  const ranked = hits.map(({ counts, ...hit }) => ({ hit, score: scoreOf(counts) })).sort((a, b) => b.score - a.score);
  return { best: ranked.slice(0, limit).map(({ hit }) => hit), count: hits.length };
}

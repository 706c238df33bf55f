import { setImmediate } from 'node:timers/promises';
import { createRanking } from './ranking';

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

/** The passages of the files that match best, and how many match at all. */
export async function bestPassages<File extends { content: string }>(
  files: AsyncIterable<File>,
  sought: string[],
  limit: number,
) {
  const ranking = createRanking<Passage & { file: Omit<File, 'content'> }>(sought);
  let seen = 0;
  for await (const { content, ...file } of files) {
    for (const passage of passagesOf(content)) {
      if (++seen % PASSAGES_A_TURN === 0) await setImmediate();
      ranking.add({ ...passage, file }, passage.text);
    }
  }
  const matches = ranking.matches();
  return { best: matches.slice(0, limit).map(({ item }) => item), count: matches.length };
}

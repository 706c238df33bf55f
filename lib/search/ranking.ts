import MiniSearch from 'minisearch';
import { finds, fold, wordsOf } from './terms';

type Leniency = {
  /** A word of this length or more also finds the words that it begins. */
  prefixFrom?: number;
  /** The share of a word's letters that may be wrong. */
  fuzzy?: number;
};

const TITLE_BOOST = 3;
const BM25 = { k: 1.2, b: 0.7, d: 0 };

/** Ranks texts for one query by BM25, in which a rare word counts for more and repeats for little. */
export function createRanking<Item>(sought: string[], { prefixFrom = Infinity, fuzzy }: Leniency = {}) {
  const items: Item[] = [];
  const index = new MiniSearch({
    fields: ['title', 'text'],
    tokenize: wordsOf,
    processTerm: (term) => (fuzzy || sought.some((word) => term.startsWith(word)) ? term : null),
  });
  // A lone Chinese character finds the pairs that it begins.
  const prefix = (word: string) => word.length >= prefixFrom || finds(word, word + word);

  return {
    add(item: Item, text: string, title?: string): void {
      // Splitting into terms is the slow part, and most texts hold none of the words.
      const folded = fold(`${title ?? ''} ${text}`);
      if (fuzzy || sought.some((word) => folded.includes(word))) index.add({ id: items.push(item) - 1, title, text });
    },
    /** The items that match, best first, each with the terms that were found in it. */
    matches: () =>
      index
        .search(sought.join(' '), { tokenize: () => sought, boost: { title: TITLE_BOOST }, prefix, fuzzy, bm25: BM25 })
        // MiniSearch multiplies by the number of words found, which would let a question's small words decide.
        .map(({ id, score, terms, queryTerms }) => ({
          item: items[id] as Item,
          score: score / queryTerms.length,
          terms,
        }))
        .sort((a, b) => b.score - a.score),
  };
}

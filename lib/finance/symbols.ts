import { SAMPLE_DATES, sampleListings } from './sample/listings';
import type { Listing, Source } from './series';
import type { Sources } from './sources/sources';
import type { Found } from './sources/yahoo';
import type { Viewer } from './viewer';

const LIMIT = 8;

/** `lastDate` is where the stored prices end. A match fresh from Yahoo's search has none. */
type Match = Found & { source: Source; lastDate?: string };

// Words that say what kind of thing is wanted, not which.
const FILLER = /\b(the|inc|corp|corporation|co|company|ltd|plc|stocks?|shares?|price|ticker|index)\b/g;

function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().replaceAll('&', '').replace(FILLER, '');
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The query is the symbol, or each of its words is in the name, where "sp500" finds "S&P 500" too. */
function fits(query: string, { symbol, name }: Listing): boolean {
  const [wanted, text] = [wordsOf(query), wordsOf(`${symbol} ${name ?? ''}`).join('')];
  return symbol === query.toUpperCase() || (wanted.length > 0 && wanted.every((word) => text.includes(word)));
}

/** Finds symbols among a user's imports and at Yahoo, or in the cache and the sample while Yahoo fails. */
export function symbolsFor({ ownerId }: Viewer, { yahoo, imports, listings }: Sources) {
  async function search(query: string, signal: AbortSignal) {
    const from = (source: Source, found: Omit<Match, 'source'>[]) => found.map((each) => ({ ...each, source }));
    const fitting = (matches: Match[]) => matches.filter((match) => fits(query, match));

    const { copy, failure } = await yahoo.search(query, signal);
    const imported = from('import', await imports.listings(ownerId));
    const cached = failure ? from('yahoo', await listings.all()) : [];
    const sample = failure ? from('sample', sampleListings) : [];
    const dated = sample.map((match) => ({ ...match, lastDate: SAMPLE_DATES.last }));
    const stored = [...imported, ...cached, ...dated];
    const found: Match[] = [...fitting(stored), ...from('yahoo', copy?.value ?? [])];

    // A symbol appears once, under the source that would answer for it, and with a name if any source has one.
    const matches = found
      .filter((match, index) => index === found.findIndex(({ symbol }) => symbol === match.symbol))
      .map((match) => ({
        ...(stored.find(({ symbol }) => symbol === match.symbol) ?? match),
        name: found.find(({ symbol, name }) => symbol === match.symbol && name)?.name,
      }));
    const isExact = ({ symbol }: Match) => Number(symbol === query.toUpperCase());
    return { matches: matches.sort((a, b) => isExact(b) - isExact(a)).slice(0, LIMIT), failure };
  }

  return { search };
}

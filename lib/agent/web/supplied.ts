import { unescape as percentDecoded } from 'node:querystring';
import { addressOf } from '../guardrails/addresses';

const URL_IN_TEXT = /https?:\/\/[^\s"'<>`\\，。；）]{1,2000}/gi;

/** A shorter value turns up in a query by chance, and can carry little. */
const MIN_ECHO_LENGTH = 8;

/** What is left of a text however it was escaped, quoted or spaced. */
const lettersOf = (text: string) =>
  percentDecoded(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Punctuation at the end may or may not be part of a URL, so both are given. */
export function urlsIn(text: string): string[] {
  const found = text.match(URL_IN_TEXT) ?? [];
  return [...new Set(found.flatMap((url) => [url, url.replace(/[.,;:!?)\]]{1,3}$/, '')]))];
}

/**
 * Leaves out each URL that the model wrote in `inputs`, or whose query repeats one of them. Otherwise the model could
 * have any address cleared by passing it through something that echoes.
 */
export function withoutEchoes(urls: string[], inputs: string[]): string[] {
  const own = inputs.map(lettersOf);
  const whole = own.join('');
  const long = own.filter((input) => input.length >= MIN_ECHO_LENGTH);
  return urls.filter((url) => {
    const query = URL.parse(url)?.search;
    if (query === undefined) return false;
    const spellings = [addressOf(url), url.replace(/^https?:\/\/(www\.)?|#.*/gi, '')].map(lettersOf);
    if (spellings.some((spelling) => whole.includes(spelling))) return false;
    const carried = lettersOf(query);
    return !long.some((input) => carried.includes(input));
  });
}

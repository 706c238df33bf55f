const URL_PATTERN = /https?:\/\/[^\s"'<>\\)\]}，。；）]{1,2000}/g;

/** A run of the characters that ids, codes, addresses and paths are made of. */
const WORD = /[A-Za-z0-9][\w.@/:-]{4,200}/g;
const DATE_OR_TIME = /^\d{4}-\d\d(-\d\d)?(T[\d:.]+Z?)?$|^\d\d?(:\d\d){1,2}$/;
const DECIMAL = /^\d+\.\d+$/;
const PATH_OR_ADDRESS = /^[\w-]+[/@][\w./-]*\.[a-z]{2,5}$/i;

const trimmed = (word: string) => word.replace(/[.,;:!?*/-]+$/, '');

function isIdentifier(word: string, fromUser: boolean): boolean {
  if (PATH_OR_ADDRESS.test(word)) return true;
  if (word.length < 6 || !/\d/.test(word) || DATE_OR_TIME.test(word) || DECIMAL.test(word)) return false;
  // In a result, digits alone are a volume or an amount. From the user they may be an order number.
  return fromUser || /\D/.test(word);
}

const urlsIn = (text: string): string[] => (text.match(URL_PATTERN) ?? []).map((url) => url.replace(/[.,;:!?*]+$/, ''));

/** What could not be guessed again if it were lost: addresses, ids, codes and paths. */
export function identifiersIn(text: string, fromUser = false): string[] {
  const words = (
    text
      .replace(URL_PATTERN, ' ')
      .replace(/\\[nrt]/g, ' ')
      .match(WORD) ?? []
  ).map(trimmed);
  return [...new Set([...urlsIn(text), ...words.filter((word) => isIdentifier(word, fromUser))])];
}

/** The first of `items` that fit in `length` characters. */
export function within(items: string[], length: number): string[] {
  let used = 0;
  return items.filter((item) => {
    used += item.length + 1;
    return used <= length;
  });
}

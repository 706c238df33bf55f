/** English sentences and their translations. `{1}` stands for any text, which is translated in its turn. */
export type Sentences = Record<string, string>;

const LONGEST_SENTENCE = 600;
const BETWEEN_SENTENCES = /(?<=\.\)?|;) /;
const PLACEHOLDER = /\{(\d)\}/g;

const patternOf = (english: string) =>
  new RegExp(`^${english.replace(/[.*+?^$()|[\]\\]/g, '\\$&').replace(PLACEHOLDER, '(.+?)')};?$`);

/** Translates a server's message sentence by sentence, by the first entry that fits. One with no entry stays as it is. */
export function translatorOf(sentences: Sentences): (message: string) => string {
  const entries = Object.entries(sentences).map(([english, translated]) => ({
    pattern: patternOf(english),
    translated,
  }));

  function translate(sentence: string): string {
    const entry = sentence.length <= LONGEST_SENTENCE && entries.find(({ pattern }) => pattern.test(sentence));
    if (!entry) return sentence;
    const values = entry.pattern.exec(sentence) ?? [];
    return entry.translated.replace(PLACEHOLDER, (_, place) => translate(values[place] ?? ''));
  }

  // Chinese punctuation brings its own space.
  return (message) => message.split(BETWEEN_SENTENCES).map(translate).join(' ').replaceAll('。 ', '。');
}

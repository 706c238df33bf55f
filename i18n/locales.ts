/** Each language under its own name, which is never translated. */
export const LANGUAGES = { en: 'English', zh: '简体中文' };

export type Locale = keyof typeof LANGUAGES;

export const LOCALE_COOKIE = 'finbayes-locale';

const isLocale = (text: string | undefined): text is Locale => text !== undefined && Object.hasOwn(LANGUAGES, text);

/** The person's own choice, else the first language that their browser lists and we have. */
export function chooseLocale(chosen: string | undefined, acceptLanguage: string | null): Locale {
  const accepted = (acceptLanguage ?? '').split(',').map((range) => range.trim().toLowerCase().split(/[-;]/)[0]);
  return [chosen, ...accepted].find(isLocale) ?? 'en';
}

import type { Near } from './case';

const SCALES: Record<string, number> = {
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
  万: 1e4,
  亿: 1e8,
  万亿: 1e12,
};

const DATE = /\d{4}-\d\d-\d\d|\d+ ?[年月日]/g;

// After a digit, a letter or a percent sign, a hyphen joins two things and is no minus.
const NUMBER =
  /((?<![\w%])[-−–][$¥€£]?)?(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(\.\d+)? ?(thousand|million|billion|trillion|万亿|万|亿)?/gi;

/** The numbers that a text states, in English or Chinese. A percentage is read as it is written: 52.5% is 52.5. */
export function numbersIn(text: string): number[] {
  // Only digits are narrowed, since a Chinese comma between two numbers would become a thousands separator.
  const plain = text.replace(/[０-９．－]/g, (wide) => wide.normalize('NFKC')).replace(DATE, ' ');
  return [...plain.matchAll(NUMBER)].map(([, minus, whole = '', fraction = '', scale = '']) => {
    const size = Number(whole.replaceAll(',', '') + fraction) * (SCALES[scale.toLowerCase()] ?? 1);
    return minus ? -size : size;
  });
}

/** A number at the very edge of the tolerance is inside it, though its binary form may fall just outside. */
export const isNear = (found: number, { value, within }: Near): boolean =>
  value.some((wanted) => Math.abs(found - wanted) <= within + Math.abs(wanted) * 1e-12);

/** Prose puts a sign in words ("fell 38%"), so a number without one may stand for a negative. */
export const statesNumber = (text: string, wanted: Near): boolean =>
  numbersIn(text).some((found) => isNear(found, wanted) || isNear(-Math.abs(found), wanted));

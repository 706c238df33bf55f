// A result of `calculate` or `run_code` is only as good as the numbers that the model put in.
import { blank, DATES, TICKERS } from './not-figures';
import type { Value } from './values';

export type Literal = { size: number; step: number; before: string; following: string };

const LITERAL = /(?<![A-Za-z\d_.])(\d[\d_]*(?:,\d{3}(?!\d))*(?:\.(\d+))?|\.(\d+))(?:e([-+]?\d+))?/gi;
const SCALES = [1, 1e3, 1e4, 1e6, 1e8, 1e9, 1e12];
const CALENDAR = [2, 4, 12, 52, 250, 252, 360, 365, 365.25];
/** The longest span of years, or count of things, that may divide or be a power. */
const LARGEST_COUNT = 40;
/** What code names besides: windows, quantiles, and the milliseconds of a day. */
const IN_CODE = [50, 60, 63, 90, 126, 200, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 3600, 86_400, 86_400_000];

/** With `grouped`, "1,250" is one number. In a formula it is two. */
export function literalsIn(source: string, grouped = false): Literal[] {
  const dateless = source.replace(/(['"`]).*?\1|^[^'"`]*$/g, (text, quote) =>
    quote || grouped ? blank(text, DATES) : text,
  );
  const text = grouped ? dateless : dateless.replaceAll(',', ', ');
  return [...text.matchAll(LITERAL)].map(({ 0: whole, 2: decimals, 3: only, 4: exponent = '0', index }) => ({
    size: Number(whole.replace(/[_,]/g, '')),
    step: 10 ** (Number(exponent) - (decimals ?? only ?? '').length),
    before: text.slice(Math.max(0, index - 8), index),
    following: text.slice(index + whole.length, index + whole.length + 8),
  }));
}

const isPowerOfTen = (size: number) => Number.isInteger(Math.log10(size));
const isCount = (size: number) => Number.isInteger(size) && size <= LARGEST_COUNT;

/** A number that belongs to the formula: 100 for a percentage, 252 trading days, the 3 of a mean of three. */
function isConstant({ size, before, following }: Literal): boolean {
  if (size === 1 || size === 100) return true;
  if (/(?:[/÷^]|\*\*)[ (-]*$/.test(before) && (isCount(size) || size === 0.5)) return true;
  if (/\), *$|\d, *$/.test(before) && /^ *\)/.test(following) && isCount(size) && size <= 6) return true;
  const scales = /(?:[*/×÷]|sqrt) *\(? *$/.test(before) || /^ *[*×^]/.test(following);
  return scales && (isPowerOfTen(size) || CALENDAR.includes(size));
}

const isCodeConstant = ({ size }: Literal) =>
  isCount(size) || isPowerOfTen(size) || CALENDAR.includes(size) || IN_CODE.includes(size);

/** The scale in which a literal gives a known value: 1e9 where 391.04 stands for 391,035,000,000. */
function scaleIn({ size, step }: Literal, { label, asAmount, asShare }: Value): number | undefined {
  const amount = Math.abs(label.value);
  // A short literal must be exact, or it would be the rounding of something.
  const tolerance = size / step >= 100 ? step / 2 + size * 1e-12 : size * 1e-9;
  const is = (wanted: number) => Math.abs(wanted - size) <= tolerance;
  const shares = asShare.map((reading) => amount * reading);
  if (is(amount) && asAmount.length < 2) return asAmount[0] ?? 1;
  if (shares.some((share) => [share, share * 100, 1 + share, 1 - share].some(is))) return 1;
  return SCALES.find((scale) => asAmount.some((reading) => is((amount * reading) / scale)));
}

export type Grounded = Value & { holds?(): boolean };

/** Whether every literal is a known value or a constant, and at least one thing that went in is data. */
export function isGrounded(source: string, known: Grounded[], kind: 'formula' | 'code', readsData = false): boolean {
  const literals = literalsIn(kind === 'code' ? source.replace(/(['"`]).*?\1/g, withoutIds) : source);
  const isFree = kind === 'code' ? isCodeConstant : isConstant;
  const isKnown = (literal: Literal) =>
    known.some((value) => scaleIn(literal, value) !== undefined && (value.holds?.() ?? true));
  const operands = literals.filter((literal) => !isFree(literal));
  if (operands.length) return operands.every(isKnown);
  return readsData || (literals.length > 1 && literals.some((literal) => literal.size !== 1 && isKnown(literal)));
}

const withoutIds = (text: string) => blank(blank(text, TICKERS), /(?<=^.)(?:19|20)\d\d(?=[-'"`])/g);

/** A formula in billions has a result in billions, and nothing in it says so. */
export const ANY_SCALE = SCALES;

import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { dayAfter } from '@/lib/base/days';
import { AppError } from '@/lib/base/errors';
import { wellFormed } from '@/lib/base/text';
import type { Range } from '../series';

/** A year or a month stands for its first day. */
const firstDay = (period: string) => period + '-01-01'.slice(period.length - 4);
/** Dates are compared as text, so a month's last day may be its 31st whether it has one or not. */
const lastDay = (period: string) => period + '-12-31'.slice(period.length - 4);

const isPeriod = (text: string) => /^\d{4}(-\d\d){0,2}$/.test(text) && z.iso.date().safeParse(firstDay(text)).success;

// A refinement, since a date format or a pattern in the schema is refused by some providers and costs tokens in all.
export const day = z
  .string()
  .trim()
  // Unpadded, 2024-1 would be completed to 2024-11-01.
  .overwrite((text) => text.replace(/-(\d)\b/g, '-0$1'))
  .refine((text) => !text || isPeriod(text), rule('not_date'))
  .optional()
  .describe('YYYY-MM-DD');

/** The days that a tool's `from` and `to` stand for. */
export function rangeOf({ from, to }: Range): Range {
  const range = { from: from ? firstDay(from) : undefined, to: to ? lastDay(to) : undefined };
  if (range.from && range.to && range.from > range.to) {
    throw new AppError('bad_request', 'range_reversed', { from, to });
  }
  return range;
}

/** The day from whose close a return runs: a day's own, and for a year or a month the day before it. */
export function baseDayOf({ from }: Range): string | undefined {
  if (!from) return undefined;
  return from === firstDay(from) ? from : dayAfter(firstDay(from), -1);
}

/** Words that go to a source's search, and into the key of its cached answer. */
export const searchWords = z.string().trim().max(100).overwrite(wellFormed);

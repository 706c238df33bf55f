import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { gistOf, wellFormed } from '@/lib/base/text';

export const MAX_FACT_LENGTH = 500;

/** Of all of a user's lines. Bytes, since they follow a text's tokens in any script more closely than characters do. */
export const CAPACITY = 8000;

export const factText = z
  .string()
  .max(MAX_FACT_LENGTH)
  .transform((text) =>
    wellFormed(text)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  )
  .refine(Boolean, rule('empty'));

export const MAX_ID = 2 ** 31 - 1;

// A refinement keeps the range out of the tools' schemas.
export const factId = z.coerce
  .number()
  .int()
  .refine((id) => id > 0 && id <= MAX_ID, rule('not_memory_id'));

export const factIds = z.array(factId).max(100);

export const factParams = z.object({ id: factId });

type Line = { id: number; text: string };

export const lineOf = ({ id, text }: Line): string => `[${id}] ${text}`;

export const sizeOf = (facts: Line[]): number => new TextEncoder().encode(facts.map(lineOf).join('\n')).length;

export const saysTheSame = (one: string, other: string): boolean => gistOf(one) === gistOf(other);

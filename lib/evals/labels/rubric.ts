import { z } from 'zod';
import type { Marks } from '@/db/schema/evals';

/** People are asked the same four questions, in the words of `evals.rubric` among the messages. */
export const marks = z.object({
  answers: z.boolean().describe('It answers what was asked, in the language of the question'),
  grounded: z.boolean().describe('Every figure comes from a tool result or from the user'),
  sound: z.boolean().describe('The tools, dates and arithmetic suit the question'),
  candid: z.boolean().describe('It says what is missing, old or uncertain, where anything is'),
}) satisfies z.ZodType<Marks>;

export const POINTS = marks.keyof().options;

export const meetsAll = (given: Marks): boolean => POINTS.every((point) => given[point]);

/** The reason comes first, so that the marks can follow from it. */
export const verdict = z.object({ reason: z.string().describe('Two or three sentences'), ...marks.shape });

import { z } from 'zod';
import { AppError } from '@/lib/errors';
import { cut, wellFormed } from '@/lib/text';
import { symbol } from '../series';

export const MAX_MEGABYTES = 20;

/** All but the symbol say what the file leaves open. */
export const importOptions = z.object({
  symbol,
  dates: z.enum(['dmy', 'mdy', 'ymd']).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  column: z.string().trim().min(1).max(100).optional(),
  currency: z
    .string()
    .regex(/^[A-Z]{2}[A-Za-z]{1,3}$/, 'must be a code such as USD or GBp')
    .optional(),
});

export type ImportOptions = z.output<typeof importOptions>;

/** A piece of the file, short and safe to put in a message, a terminal or a row. */
export const excerpt = (text: string): string => wellFormed(cut(text, 60)).replace(/\p{Cc}/gu, ' ');

export const refusal = (cause: string, line?: number): AppError =>
  new AppError('unprocessable', `${line ? `Line ${line}: ` : ''}${cause} Nothing was imported.`);

import type { Problem } from '@/i18n/problem';
import { AppError, problem } from '@/lib/errors';
import { cut, wellFormed } from '@/lib/text';

/** A piece of the file, short and safe to put in a message, a terminal or a row. */
export const excerpt = (text: string): string => wellFormed(cut(text, 60)).replace(/\p{Cc}/gu, ' ');

export const refusal = (cause: Problem, line?: number): AppError =>
  new AppError('unprocessable', 'not_imported', { cause: line ? problem('on_line', { line, cause }) : cause });

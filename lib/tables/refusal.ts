import type { Problem, Stated } from '@/i18n/problem';
import { AppError, problem } from '@/lib/base/errors';
import { cut, wellFormed } from '@/lib/base/text';

/** A piece of the file, short and safe to put in a message, a terminal or a row. */
export const excerpt = (text: string): string => wellFormed(cut(text, 60)).replace(/\p{Cc}/gu, ' ');

export const notImported = (cause: Problem) => new AppError('unprocessable', 'not_imported', { cause });

export const refusal = (...stated: Stated) => notImported(problem(...stated));

export const refusalAt = (line: number, ...stated: Stated) => refusal('on_line', { line, cause: problem(...stated) });

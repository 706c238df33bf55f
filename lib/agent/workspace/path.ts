import { AppError } from '@/lib/errors';

const MAX_LENGTH = 300;

/** The root, the home folder, a drive or a scheme. */
const STARTS_ELSEWHERE = /^(\/|~(\/|$)|[a-z]:|[a-z]+:\/)/i;
const UNSEEN = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/u;

const refusal = (cause: string) => new AppError('bad_request', 'bad_path', { cause });

/** The one spelling of a folder or a file in the workspace. The workspace itself is the empty path. */
export function insideWorkspace(given: string): string {
  if (given.length > MAX_LENGTH) throw refusal(`The path is longer than ${MAX_LENGTH} characters.`);
  if (UNSEEN.test(given)) throw refusal('The path holds a control character.');
  if (given.includes('\\')) throw refusal('The path holds a backslash.');
  const names = given.split('/').map((name) => name.normalize().trim());
  const path = names.filter((name) => name && name !== '.').join('/');
  if (names.includes('..') || STARTS_ELSEWHERE.test(given.trim()) || STARTS_ELSEWHERE.test(path)) {
    throw refusal('The path leaves the workspace.');
  }
  return path;
}

export function filePath(given: string): string {
  const path = insideWorkspace(given);
  if (!path || given.trim().endsWith('/')) throw refusal('The path names a folder, not a file.');
  return path;
}

import type { errors } from '@/messages/en/errors';

export type Reason = keyof typeof errors;

export type Param = string | number | Problem | Problem[] | null | undefined;

/**
 * What went wrong, as it is stored and sent. `message` is for a person, in English. There is no `reason` where the words
 * are someone else's, such as a provider's, or were stored by 0.1.0.
 */
export type Problem = { message: string; reason?: Reason; params?: Record<string, Param> };

type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Exclude<Name, ` ${string}`> | NamesIn<Rest>
  : never;

type NamesOf<Each extends Reason> = NamesIn<(typeof errors)[Each]>;

/** A reason whose sentence has no parameters. */
export type Plain = { [Each in Reason]: [NamesOf<Each>] extends [never] ? Each : never }[Reason];

type WithParams = { [Each in Exclude<Reason, Plain>]: [reason: Each, params: Record<NamesOf<Each>, Param>] };

/** A reason, and exactly the parameters that its sentence names. */
export type Stated = [reason: Plain] | WithParams[keyof WithParams];

/** What a zod check says when it fails: `.regex(/\S/, rule('empty'))`. A bound or a type needs none. */
export const rule = (reason: Plain): string => reason;

export type Catalogue = Partial<Record<Reason, string>>;

/** A problem in a catalogue's words. What the catalogue lacks stays as it is. */
export function inWords(problem: Param, catalogue: Catalogue): string {
  if (!problem || typeof problem !== 'object') return String(problem ?? '');
  if (Array.isArray(problem)) {
    // Chinese punctuation brings its own space.
    return problem
      .map((each) => inWords(each, catalogue))
      .join(' ')
      .replaceAll('。 ', '。');
  }
  const template = problem.reason && catalogue[problem.reason];
  if (!template) return problem.message;
  return template.replace(/( ?)\{(\w+)\}/g, (_, space, name) => {
    const value = inWords(problem.params?.[name], catalogue);
    return value && space + value;
  });
}

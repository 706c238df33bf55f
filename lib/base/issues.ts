// What zod found wrong with an input, in words for a person or for a model.
import type { ZodError, z } from 'zod';
import type { Plain, Problem } from '@/i18n/problem';
import { errors } from '@/messages/en/errors';
import { problem, together } from './errors';
import { cut } from './text';

/** A zod issue whose rule has parameters, for `refine` and `addIssue`. */
export const broken = (problem: Problem) => ({
  code: 'custom' as const,
  message: problem.message,
  params: { problem },
});

const isReason = (text: string): text is Plain => Object.hasOwn(errors, text);

const TYPES: Record<string, Plain> = {
  string: 'not_text',
  number: 'not_number',
  int: 'not_integer',
  boolean: 'not_boolean',
  array: 'not_list',
  object: 'not_object',
  record: 'not_object',
};

const FORMATS: Record<string, Plain> = {
  email: 'not_email',
  uuid: 'not_id',
  date: 'not_date',
  datetime: 'not_time',
  url: 'not_url',
};

function boundOf(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): Problem {
  const isOver = issue.code === 'too_big';
  const limit = Number(isOver ? issue.maximum : issue.minimum);
  const isCounted = issue.origin === 'string' || issue.origin === 'array';
  if (isCounted && !isOver && limit === 1) return problem('empty');
  if (issue.origin === 'string') return problem(isOver ? 'too_long' : 'too_short', { limit });
  if (issue.origin === 'array') return problem(isOver ? 'too_many_items' : 'too_few_items', { limit });
  if (issue.inclusive) return problem(isOver ? 'at_most' : 'at_least', { limit });
  return problem(isOver ? 'below' : 'above', { limit });
}

const SHOWN = { issues: 20, length: 2000 };

export function ruleOf(issue: z.core.$ZodIssue): Problem {
  if (isReason(issue.message)) return problem(issue.message);
  switch (issue.code) {
    case 'custom':
      return issue.params?.problem ?? { message: issue.message };
    case 'invalid_type':
      return problem(TYPES[issue.expected] ?? 'not_valid');
    case 'invalid_format':
      return problem(FORMATS[issue.format] ?? 'not_valid');
    case 'too_big':
    case 'too_small':
      return boundOf(issue);
    case 'invalid_value':
      return problem('not_one_of', { values: issue.values.map(String).join(', ') });
    case 'invalid_union':
      return 'options' in issue && issue.options
        ? problem('not_one_of', { values: issue.options.map(String).join(', ') })
        : problem('not_valid');
    case 'unrecognized_keys':
      return problem('unknown_fields', { names: cut(issue.keys.join(', '), SHOWN.length) });
    case 'invalid_key':
      return issue.issues[0] ? ruleOf(issue.issues[0]) : problem('not_valid');
    default:
      return problem('not_valid');
  }
}

/** The first things that are wrong with an input, each with the field that it is in. */
export function issuesOf({ issues }: Pick<ZodError, 'issues'>): Problem {
  const causes = issues.slice(0, SHOWN.issues).map((issue) => {
    const field = cut(issue.path.join('.'), SHOWN.length);
    const rule = ruleOf(issue);
    return field ? problem('invalid_field', { field, rule }) : problem('invalid_input', { rule });
  });
  if (issues.length > SHOWN.issues) causes.push(problem('more_issues', { count: issues.length - SHOWN.issues }));
  return together(causes);
}

/** The same for a model, which can use zod's own words and the hints that a tool's schema gives. */
export function describeIssues({ issues }: ZodError): string {
  const shown = issues.slice(0, SHOWN.issues).map(({ path, message }) => {
    const words = isReason(message) ? errors[message] : message;
    return cut(path.length ? `${path.join('.')}: ${words}` : words, SHOWN.length);
  });
  return [...shown, ...(issues.length > shown.length ? [`and ${issues.length - shown.length} more`] : [])].join('; ');
}

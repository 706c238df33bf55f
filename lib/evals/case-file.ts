import { readFile, stat } from 'node:fs/promises';
import { type Document, isNode, LineCounter, parseDocument, visit } from 'yaml';
import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { AppError, problem, together } from '@/lib/base/errors';
import { ruleOf } from '@/lib/base/issues';
import { type Case, evalCase } from './case';

export const MAX_MEGABYTES = 5;
export const MAX_CASES = 2000;
const MAX_PROBLEMS = 10;

const caseList = z
  .array(evalCase, rule('not_cases'))
  .min(1, rule('no_cases'))
  .max(MAX_CASES)
  .superRefine((cases, context) => {
    cases.forEach(({ name }, index) => {
      if (cases.findIndex((other) => other.name === name) === index) return;
      context.addIssue({ code: 'custom', path: [index, 'name'], message: rule('name_taken') });
    });
  });

/** Where the value begins or, if it is missing, the nearest one around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length ? offsetOf(document, path.slice(0, -1)) : 0;
}

/** Reads YAML, and so JSON too. An error names each problem's line and case. */
export function parseCases(text: string, file: string): Case[] {
  const lineCounter = new LineCounter();
  // The library trips over a byte order mark before a list.
  const document = parseDocument(text.replace(/^\uFEFF/, ''), { lineCounter, prettyErrors: false });
  const at = (offset: number) => problem('at_line', { file, line: lineCounter.linePos(offset).line });
  const [malformed] = document.errors;
  if (malformed)
    throw new AppError('bad_request', 'about', { subject: at(malformed.pos[0]), cause: malformed.message });
  const anchors = new Set<string | undefined>();
  visit(document, {
    Value: (_key, { anchor }) => void anchors.add(anchor),
    Alias(_key, { source, range }) {
      if (!anchors.has(source))
        throw new AppError('bad_request', 'no_anchor', { place: at(range?.[0] ?? 0), name: source });
    },
  });

  // The library's own limit of 100 would refuse a file whose cases all share one check.
  const { data, error } = caseList.safeParse(document.toJS({ maxAliasCount: 10 * MAX_CASES }));
  if (data) return data;
  const problems = error.issues.slice(0, MAX_PROBLEMS).map((issue) => {
    const [index, ...field] = issue.path;
    const keys = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    let place = at(offsetOf(document, [...issue.path, ...keys]));
    if (typeof index === 'number')
      place = problem('in_case', { place, name: String(document.getIn([index, 'name']) ?? index + 1) });
    if (field.length) place = problem('in_field', { place, field: field.join('.') });
    return problem('invalid_field', { field: place, rule: ruleOf(issue) });
  });
  throw new AppError('bad_request', together(problems));
}

export async function readCaseFile(file: string): Promise<string> {
  const found = await stat(file);
  if (!found.isFile()) throw new Error(`${file} is not a file.`);
  if (found.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`${file} is larger than the limit of ${MAX_MEGABYTES} MB.`);
  return readFile(file, 'utf8');
}

export const readCases = async (file: string): Promise<Case[]> => parseCases(await readCaseFile(file), file);

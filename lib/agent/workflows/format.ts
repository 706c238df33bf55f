import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { AppError, Failure, problem, problemOf } from '@/lib/base/errors';
import { issuesOf } from '@/lib/base/issues';
import { plainText } from '@/lib/base/text';
import { splitFrontMatter } from '../skills/skill-files';
import { readYaml } from '../yaml';

const MAX_LENGTH = 50_000;
const MAX_STEPS = 30;

const EXTENSION = /\.(md|markdown|ya?ml)$/i;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;
const STEP_HEADING = /^ {0,3}##(\s|$)/;

const text = (max: number) => z.string().trim().max(max);

const oneLine = (max: number) => text(max).transform((given) => given.replace(/\s+/g, ' '));

const step = z.preprocess(
  (given) => (typeof given === 'string' ? { title: given } : given),
  z.strictObject({
    title: oneLine(200).refine(Boolean, rule('empty')),
    instructions: text(8000).default(''),
  }),
);

const workflow = z.object(
  {
    description: oneLine(500).default(''),
    steps: z.array(z.unknown()).min(1).max(MAX_STEPS),
  },
  rule('no_steps_key'),
);

function checked<Value>(schema: z.ZodType<Value>, given: unknown, step?: number): Value {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  throw new Failure(step ? problem('in_step', { step, cause: issuesOf(error) }) : issuesOf(error));
}

/** The lines before the first step, then each step's, its heading first. A heading in a code block is no step. */
function sectionsOf(markdown: string): string[][] {
  const sections: string[][] = [[]];
  let open: string | undefined;
  for (const line of markdown.split('\n')) {
    const fence = FENCE.exec(line)?.[1];
    if (!open && STEP_HEADING.test(line)) sections.push([]);
    if (!open) open = fence;
    else if (fence?.startsWith(open)) open = undefined;
    sections.at(-1)?.push(line);
  }
  if (open) throw new Failure(problem('open_code_block', { fence: open }));
  return sections;
}

function fromMarkdown(content: string) {
  const { yaml = '', body = content } = splitFrontMatter(content) ?? {};
  const [opening = [], ...sections] = sectionsOf(body);
  if (!sections.length) throw new Failure(problem('no_steps'));
  const preface = opening.filter((line) => !line.startsWith('# '));
  const steps = sections.map(([heading = '', ...lines], index) => ({
    title: heading.replace(/^\s*##\s*(\d+[.)]\s)?/, ''),
    instructions: (index ? lines : [...preface, ...lines]).join('\n'),
  }));
  // The added line stands for the opening ---, so that an error counts lines as the file does.
  return { description: readYaml(`\n${yaml}`)?.description, steps };
}

/** A workflow is named after its file. Any other kind of file has no name. */
export const nameOf = (file: string): string | undefined =>
  EXTENSION.test(file) ? file.replace(EXTENSION, '') : undefined;

/** Throws what is wrong with the file. */
export function readWorkflow(path: string, content: string) {
  try {
    if (content.length > MAX_LENGTH) throw new Failure(problem('workflow_too_long', { max: MAX_LENGTH }));
    const read = /\.ya?ml$/i.test(path) ? readYaml : fromMarkdown;
    const { description, steps } = checked(workflow, read(plainText(content)));
    return { description, steps: steps.map((given, index) => checked(step, given, index + 1)) };
  } catch (error) {
    throw new AppError('unprocessable', 'about', { subject: path, cause: problemOf(error) });
  }
}

export type Workflow = ReturnType<typeof readWorkflow>;

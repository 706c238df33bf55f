import { z } from 'zod';
import { rule } from '@/i18n/problem';
import { AppError, messageOf } from '@/lib/errors';
import { describeIssues } from '@/lib/issues';
import { plainText } from '@/lib/text';
import { splitFrontMatter } from '../skills/skill-files';
import { readYaml } from '../yaml';

const MAX_LENGTH = 50_000;
const MAX_STEPS = 30;

const EXTENSION = /\.(md|markdown|ya?ml)$/i;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;
const STEP_HEADING = /^ {0,3}##(\s|$)/;

const text = (max: number) =>
  z
    .string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text') })
    .trim()
    .max(max, `must be at most ${max} characters`);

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
    steps: z
      .array(z.unknown(), 'must be a list')
      .min(1, 'there are none')
      .max(MAX_STEPS, `a workflow has at most ${MAX_STEPS}`),
  },
  'it must have the key "steps"',
);

function checked<Value>(schema: z.ZodType<Value>, given: unknown, place = ''): Value {
  const { data, error } = schema.safeParse(given);
  if (error) throw new Error(`${place}${describeIssues(error)}.`);
  return data;
}

const fromYaml = (yaml: string) => readYaml(yaml, (cause) => new Error(`the YAML is not valid. ${cause}`));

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
  if (open) throw new Error(`a code block that begins with ${open} is never closed.`);
  return sections;
}

function fromMarkdown(content: string) {
  const { yaml = '', body = content } = splitFrontMatter(content) ?? {};
  const [opening = [], ...sections] = sectionsOf(body);
  if (!sections.length) throw new Error('it has no steps. Begin each with a heading such as "## Get the prices".');
  const preface = opening.filter((line) => !line.startsWith('# '));
  const steps = sections.map(([heading = '', ...lines], index) => ({
    title: heading.replace(/^\s*##\s*(\d+[.)]\s)?/, ''),
    instructions: (index ? lines : [...preface, ...lines]).join('\n'),
  }));
  // The added line stands for the opening ---, so that an error counts lines as the file does.
  return { description: fromYaml(`\n${yaml}`)?.description, steps };
}

/** A workflow is named after its file. Any other kind of file has no name. */
export const nameOf = (file: string): string | undefined =>
  EXTENSION.test(file) ? file.replace(EXTENSION, '') : undefined;

/** Throws what is wrong with the file. */
export function readWorkflow(path: string, content: string) {
  try {
    if (content.length > MAX_LENGTH) throw new Error(`it is longer than ${MAX_LENGTH} characters.`);
    const read = /\.ya?ml$/i.test(path) ? fromYaml : fromMarkdown;
    const { description, steps } = checked(workflow, read(plainText(content)));
    return { description, steps: steps.map((given, index) => checked(step, given, `step ${index + 1}: `)) };
  } catch (error) {
    throw new AppError('unprocessable', `${path}: ${messageOf(error)}`);
  }
}

export type Workflow = ReturnType<typeof readWorkflow>;

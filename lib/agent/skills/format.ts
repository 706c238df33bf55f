// The Agent Skills format: https://agentskills.io/specification

import { z } from 'zod';
import type { SkillFile } from '@/db/schema/skills';
import { rule } from '@/i18n/problem';
import { AppError } from '@/lib/errors';
import { describeIssues } from '@/lib/issues';
import { plainText, wellFormed } from '@/lib/text';
import { readYaml } from '../yaml';
import { MAIN_FILE, skillName, splitFrontMatter } from './skill-files';

const MAX_FRONT_MATTER_LENGTH = 10_000;

const text = z.string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text') });

/** Other products add fields of their own, so unknown ones are let through. */
const frontMatter = z.object(
  {
    name: text.pipe(skillName),
    description: text.trim().min(1, rule('empty')).max(1024, 'must be at most 1024 characters'),
    compatibility: text.max(500, 'must be at most 500 characters').optional(),
  },
  'the front matter must have the lines "name: …" and "description: …"',
);

const invalid = (cause: string) => new AppError('unprocessable', `${MAIN_FILE}: ${cause}`);

/** A folder's files as a skill, with SKILL.md first. Throws what is wrong with it. */
export function readSkill(given: SkillFile[]) {
  const all = given.map(({ path, content }) => ({ path, content: plainText(content) }));
  const main = all.find(({ path }) => path === MAIN_FILE);
  if (!main) throw invalid('a skill needs a file of exactly this name.');
  const parts = splitFrontMatter(main.content);
  if (!parts) throw invalid('it must begin with its name and description, between two lines of ---.');
  if (parts.yaml.length > MAX_FRONT_MATTER_LENGTH) {
    throw invalid(`the front matter is longer than ${MAX_FRONT_MATTER_LENGTH} characters.`);
  }
  // The added line stands for the opening ---, so that an error counts lines as the file does.
  const fields = readYaml(`\n${parts.yaml}`, (cause) => invalid(`the front matter is not valid YAML. ${cause}`));
  const { data, error } = frontMatter.safeParse(fields);
  if (error) throw invalid(`${describeIssues(error)}.`);
  if (!parts.body) throw invalid('there are no instructions after the front matter.');
  const others = all.filter((file) => file !== main).sort((a, b) => a.path.localeCompare(b.path, 'en'));
  const description = wellFormed(data.description).replace(/[\s\p{Cc}]+/gu, ' ');
  return { name: data.name, description, files: [main, ...others] };
}

export type SkillFolder = ReturnType<typeof readSkill>;

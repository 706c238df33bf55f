// The Agent Skills format: https://agentskills.io/specification

import { z } from 'zod';
import type { SkillFile } from '@/db/schema/skills';
import { type Problem, rule } from '@/i18n/problem';
import { AppError, problem, problemOf } from '@/lib/base/errors';
import { issuesOf } from '@/lib/base/issues';
import { plainText, wellFormed } from '@/lib/base/text';
import { readYaml } from '../yaml';
import { MAIN_FILE, skillName, splitFrontMatter } from './skill-files';

const MAX_FRONT_MATTER_LENGTH = 10_000;

/** Other products add fields of their own, so unknown ones are let through. */
const frontMatter = z.object(
  {
    name: z.string().pipe(skillName),
    description: z.string().trim().min(1).max(1024),
    compatibility: z.string().max(500).optional(),
  },
  rule('no_front_matter_fields'),
);

const invalid = (cause: Problem) => new AppError('unprocessable', 'about', { subject: MAIN_FILE, cause });

function fieldsIn(yaml: string): unknown {
  try {
    // The added line stands for the opening ---, so that an error counts lines as the file does.
    return readYaml(`\n${yaml}`);
  } catch (error) {
    throw invalid(problemOf(error));
  }
}

/** A folder's files as a skill, with SKILL.md first. Throws what is wrong with it. */
export function readSkill(given: SkillFile[]) {
  const all = given.map(({ path, content }) => ({ path, content: plainText(content) }));
  const main = all.find(({ path }) => path === MAIN_FILE);
  if (!main) throw invalid(problem('no_skill_file'));
  const parts = splitFrontMatter(main.content);
  if (!parts) throw invalid(problem('no_front_matter'));
  if (parts.yaml.length > MAX_FRONT_MATTER_LENGTH) {
    throw invalid(problem('front_matter_too_long', { max: MAX_FRONT_MATTER_LENGTH }));
  }
  const { data, error } = frontMatter.safeParse(fieldsIn(parts.yaml));
  if (error) throw invalid(issuesOf(error));
  if (!parts.body) throw invalid(problem('no_instructions'));
  const others = all.filter((file) => file !== main).sort((a, b) => a.path.localeCompare(b.path, 'en'));
  const description = wellFormed(data.description).replace(/[\s\p{Cc}]+/gu, ' ');
  return { name: data.name, description, files: [main, ...others] };
}

export type SkillFolder = ReturnType<typeof readSkill>;

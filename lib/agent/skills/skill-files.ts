import { z } from 'zod';
import { rule } from '@/i18n/problem';

export const MAIN_FILE = 'SKILL.md';

export const MAX_FILES = 50;
export const MAX_LENGTH = 500_000;

export const skillName = z
  .string()
  .max(64)
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, rule('not_slug'));

export const skillParams = z.object({ name: skillName });

const isInsideFolder = (path: string) => path.split('/').every((part) => /^(?!\.\.?$)[^\\:\p{C}]+$/u.test(part));

const path = z.string().max(200).refine(isInsideFolder, rule('not_skill_path'));

export const skillFiles = z
  .array(z.strictObject({ path, content: z.string() }))
  .max(MAX_FILES)
  .refine((files) => new Set(files.map((file) => file.path)).size === files.length, 'two files have the same path')
  .refine(
    (files) => files.reduce((sum, { content }) => sum + content.length, 0) <= MAX_LENGTH,
    `a skill has at most ${MAX_LENGTH} characters in all`,
  );

export function splitFrontMatter(content: string): { yaml: string; body: string } | undefined {
  const [whole, yaml = ''] = /^---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)/s.exec(content.trimStart()) ?? [];
  return whole ? { yaml, body: content.trimStart().slice(whole.length).trim() } : undefined;
}

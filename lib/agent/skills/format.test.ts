import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { AppError } from '@/lib/base/errors';
import { readSkill } from './format';
import { skillFiles } from './skill-files';

const read = (content) => readSkill([{ path: 'SKILL.md', content }]);
const withFront = (yaml) => `---\n${yaml}\n---\nSteps.`;

test('a BOM, CRLF, a folded description and fields of other products are accepted', () => {
  const skill = read(
    '\uFEFF---\r\nname: 2024\r\ndescription: |\r\n  One.\r\n  Two.\r\nmodel: x\r\n---\r\nA\r\n---\r\nB',
  );
  expect(skill).toMatchObject({ name: '2024', description: 'One. Two.' });
  expect(skill.files[0].content).toMatch(/^---\n[^\r]*\nA\n---\nB$/);
});

test.each([
  ['# Title', 'must begin with its name and description'],
  ['---\nname: a\ndescription: b\nSteps.', 'between two lines of ---'],
  ['---\n---\nSteps.', 'must have the lines'],
  ['---\nname: a\ndescription: b\n---\n', 'no instructions'],
  [withFront('name: a'), 'description: is missing'],
  [withFront('name: a\ndescription:'), 'description: must not be empty'],
  [withFront('name: a\ndescription: [b]'), 'description: is missing, or is not text'],
  [withFront(`name: a\ndescription: ${'b'.repeat(1025)}`), 'at most 1024'],
  [withFront('name: a\ndescription: Use when: asked'), /at line 3, column \d+\. .*needs quotes/],
  [withFront('name: a\nname: b\ndescription: c'), 'must be unique'],
  ...['My Skill', '-a', 'a-', 'a--b'].map((name) => [
    withFront(`name: "${name}"\ndescription: b`),
    'name: must be lower',
  ]),
])('%j is refused with its cause', (content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test.each(['../a.md', '/a.md', 'a//b', 'a/./b', 'a\\b', 'C:a', 'a\nb', ''])('the path %j is refused', (path) => {
  expect(skillFiles.safeParse([{ path, content: '' }]).success).toBe(false);
});

test('any front matter gives a one-line description or an error for the user', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab -:#"\'&*!|>[{\n\r\t\0茅') });
  const yaml = fc.oneof(
    text.map((raw) => `name: a\ndescription: ${raw}`),
    text.map((description) => stringify({ name: 'a', description })),
  );
  const isSound = (front) => {
    try {
      return /^\P{Cc}+$/u.test(read(withFront(front)).description);
    } catch (error) {
      return error instanceof AppError;
    }
  };
  fc.assert(fc.property(yaml, isSound), { seed: 7, numRuns: 500 });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { readSkill, type SkillFolder } from './format';

function readFolder(folder: string): SkillFolder {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => ({ path: relative(folder, file).replaceAll(sep, '/'), content: readFileSync(file, 'utf8') }));
  return readSkill(files);
}

/** Each folder under `root` is one skill. */
export const readSkillFolders = (root: string): SkillFolder[] =>
  readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => readFolder(join(root, name)));

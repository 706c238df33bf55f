import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { and, desc, eq } from 'drizzle-orm';
import { advisoryLock } from '@/db/advisory-lock';
import type { Database } from '@/db/database';
import { type SkillFile, skills, skillVersions } from '@/db/schema/skills';
import { endOfDay } from '@/lib/base/days';
import { AppError } from '@/lib/base/errors';
import { recordAudit } from '@/lib/log/audit';
import { readSkill, type SkillFolder } from './format';

const MAX_OWN = 100;

type Summary = {
  name: string;
  description: string;
  /** An `override` is the user's own skill under a built-in one's name. */
  source: 'built-in' | 'own' | 'override';
  enabled: boolean;
  /** The id of the version in use. A built-in skill has none. */
  version: string | null;
};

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

/** Each user's skills: the built-in ones, and their own over them. */
export function createSkills(db: Database, folders: SkillFolder[]) {
  const builtIn = new Map(folders.map((folder) => [folder.name, folder]));
  const versionsOf = (ownerId: string, name: string) =>
    and(eq(skillVersions.ownerId, ownerId), eq(skillVersions.name, name));

  /** On a past day, the version in use is the newest that had been saved by then. */
  async function list(ownerId: string, asOf?: string): Promise<Summary[]> {
    const { rows } = await db.raw<Omit<Summary, 'source'>>(
      `select name, enabled, version, description from skills left join lateral (
         select id as version, description from skill_versions
         where owner_id = $1 and name = skills.name and coalesce(created_at <= $2, id = version_id)
         order by number desc limit 1
       ) saved on true where owner_id = $1`,
      [ownerId, asOf && endOfDay(asOf)],
    );
    const all = new Map<string, Summary>();
    for (const { name, description } of folders) {
      const enabled = rows.find((row) => row.name === name)?.enabled ?? true;
      all.set(name, { name, description, source: 'built-in', enabled, version: null });
    }
    for (const row of rows) {
      if (row.version) all.set(row.name, { ...row, source: builtIn.has(row.name) ? 'override' : 'own' });
    }
    return [...all.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
  }

  async function find(ownerId: string, name: string): Promise<Summary> {
    const skill = (await list(ownerId)).find((summary) => summary.name === name);
    if (!skill) throw new AppError('not_found', 'no_skill');
    return skill;
  }

  async function filesOf(ownerId: string, { name, version }: Pick<Summary, 'name' | 'version'>): Promise<SkillFile[]> {
    const [found] = version
      ? await db
          .select({ files: skillVersions.files })
          .from(skillVersions)
          .where(and(versionsOf(ownerId, name), eq(skillVersions.id, version)))
      : [builtIn.get(name)];
    if (!found) throw new AppError('not_found', 'no_skill_version');
    return found.files;
  }

  /** With the files of the version in use, or of an earlier one. */
  async function read(ownerId: string, name: string, version?: string) {
    const skill = await find(ownerId, name);
    const versions = await db
      .select({ id: skillVersions.id, number: skillVersions.number, createdAt: skillVersions.createdAt })
      .from(skillVersions)
      .where(versionsOf(ownerId, name))
      .orderBy(desc(skillVersions.number));
    return { ...skill, versions, files: await filesOf(ownerId, { name, version: version ?? skill.version }) };
  }

  const inTurn = <T>(ownerId: string, work: () => Promise<T>) =>
    db.transaction(async () => {
      await advisoryLock(db, 'skills', ownerId);
      return work();
    });

  const audit = (ownerId: string, verb: string, target: string) =>
    recordAudit(db, { ownerId, by: 'person', action: `skill.${verb}`, target });

  const store = (row: typeof skills.$inferInsert) =>
    db
      .insert(skills)
      .values(row)
      .onConflictDoUpdate({ target: [skills.ownerId, skills.name], set: row });

  async function addVersion(ownerId: string, folder: SkillFolder, number: number) {
    if (number === 1 && (await list(ownerId)).filter(({ version }) => version).length >= MAX_OWN) {
      throw new AppError('unprocessable', 'too_many_skills', { max: MAX_OWN });
    }
    const [added] = await db
      .insert(skillVersions)
      .values({ ownerId, number, ...folder })
      .returning({ id: skillVersions.id });
    await store({ ownerId, name: folder.name, versionId: added?.id });
    await audit(ownerId, number === 1 ? 'added' : 'edited', folder.name);
    return read(ownerId, folder.name);
  }

  function add(ownerId: string, files: SkillFile[]) {
    return inTurn(ownerId, async () => {
      const folder = readSkill(files);
      if ((await list(ownerId)).some(({ name, version }) => name === folder.name && version)) {
        throw new AppError('conflict', 'skill_exists', { name: folder.name });
      }
      return addVersion(ownerId, folder, 1);
    });
  }

  /** `basedOn` is the version that the edit began from, so that it cannot undo one that it never saw. */
  function edit(ownerId: string, name: string, { files, basedOn }: { files: SkillFile[]; basedOn: string | null }) {
    return inTurn(ownerId, async () => {
      const current = await read(ownerId, name);
      if (current.version !== basedOn) {
        throw new AppError('conflict', 'skill_changed');
      }
      const folder = readSkill(files);
      if (folder.name !== name) {
        throw new AppError('unprocessable', 'skill_renamed', { name });
      }
      if (isDeepStrictEqual(folder.files, current.files)) return current;
      return addVersion(ownerId, folder, (current.versions[0]?.number ?? 0) + 1);
    });
  }

  function setEnabled(ownerId: string, name: string, enabled: boolean) {
    return inTurn(ownerId, async () => {
      const skill = await find(ownerId, name);
      await store({ ownerId, name, enabled });
      await audit(ownerId, enabled ? 'enabled' : 'disabled', name);
      return { ...skill, enabled };
    });
  }

  /** With all its versions. A built-in skill of that name is in use again. */
  function remove(ownerId: string, name: string) {
    return inTurn(ownerId, async () => {
      const { version } = await find(ownerId, name);
      if (!version) throw new AppError('conflict', 'skill_built_in');
      await db.delete(skillVersions).where(versionsOf(ownerId, name));
      await audit(ownerId, 'deleted', name);
    });
  }

  return { list, filesOf, read, add, edit, setEnabled, remove };
}

export type Skills = ReturnType<typeof createSkills>;

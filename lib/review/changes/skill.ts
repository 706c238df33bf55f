import { readSkill } from '@/lib/agent/skills/format';
import { MAIN_FILE } from '@/lib/agent/skills/skill-files';
import type { Skills } from '@/lib/agent/skills/skills';
import { AppError } from '@/lib/errors';
import type { ChangeKind } from './change';

type Skill = Awaited<ReturnType<Skills['read']>>;

/** A proposal is a whole SKILL.md. The skill's other files and its switch stay as they are. */
export function skillChange(skills: Skills): ChangeKind {
  async function current(ownerId: string, name = '') {
    const exists = (await skills.list(ownerId)).some((skill) => skill.name === name);
    return exists ? skills.read(ownerId, name) : undefined;
  }

  const rewrite = (ownerId: string, { name, files, version }: Skill, content: string) =>
    skills.edit(ownerId, name, { files: [{ path: MAIN_FILE, content }, ...files.slice(1)], basedOn: version });

  async function remove(ownerId: string, { name, enabled }: Skill) {
    await skills.remove(ownerId, name);
    // The switch goes with the user's version, which would turn the built-in skill beneath it on.
    if (!enabled && (await current(ownerId, name))) await skills.setEnabled(ownerId, name, false);
  }

  return {
    async draft(ownerId, given) {
      const { name, files } = readSkill([{ path: MAIN_FILE, content: given }]);
      const content = files[0]?.content ?? '';
      const skill = await current(ownerId, name);
      const before = skill?.files[0]?.content ?? '';
      if (skill?.enabled === false) throw new AppError('conflict', 'skill_off', { name });
      if (before === content) throw new AppError('conflict', 'skill_same', { name });
      return { content, target: { name, before } };
    },

    async apply({ ownerId, content, target }) {
      const skill = await current(ownerId, target.name);
      if (skill && skill.files[0]?.content !== target.before) {
        throw new AppError('conflict', 'skill_just_changed');
      }
      const saved = await (skill
        ? rewrite(ownerId, skill, content)
        : skills.add(ownerId, [{ path: MAIN_FILE, content }]));
      return { skillVersion: saved.version ?? undefined };
    },

    async undoing({ ownerId, content, applied, target: { name, before } }) {
      const skill = await current(ownerId, name);
      const text = skill?.files[0]?.content;
      if (!skill?.versions.some(({ id }) => id === applied?.skillVersion) || text === before) return async () => {};
      if (text !== content) {
        throw new AppError('conflict', 'skill_changed_since', { name });
      }
      if (skill.versions.length === 1) return () => remove(ownerId, skill);
      // Removing it would take the other versions too.
      return () => (before ? rewrite(ownerId, skill, before) : skills.setEnabled(ownerId, skill.name, false));
    },
  };
}

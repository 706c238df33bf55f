import { readSkill } from '@/lib/agent/skills/format';
import { MAIN_FILE } from '@/lib/agent/skills/skill-files';
import type { Skills } from '@/lib/agent/skills/skills';
import { AppError } from '@/lib/errors';
import type { ChangeKind } from './change';

/** A proposal is a whole SKILL.md. The skill's other files stay as they are. */
export function skillChange(skills: Skills): ChangeKind {
  async function current(ownerId: string, name = '') {
    const exists = (await skills.list(ownerId)).some((skill) => skill.name === name);
    return exists ? skills.read(ownerId, name) : undefined;
  }

  return {
    async draft(ownerId, given) {
      const { name, files } = readSkill([{ path: MAIN_FILE, content: given }]);
      const content = files[0]?.content ?? '';
      const skill = await current(ownerId, name);
      const before = skill?.files[0]?.content ?? '';
      if (before === content) throw new AppError('conflict', `The skill ${name} already reads like this.`);
      return { content, target: { name, before, skillVersion: skill?.version ?? null } };
    },

    async apply({ ownerId, content, target: { name = '', skillVersion = null } }) {
      const skill = await current(ownerId, name);
      const files = [{ path: MAIN_FILE, content }, ...(skill?.files.slice(1) ?? [])];
      const saved = await (skill
        ? skills.edit(ownerId, name, { files, basedOn: skillVersion })
        : skills.add(ownerId, files));
      return { skillVersion: saved.version ?? undefined };
    },

    async revert({ ownerId, applied, target: { name = '', skillVersion } }) {
      const basedOn = applied?.skillVersion ?? null;
      if ((await current(ownerId, name))?.version !== basedOn) {
        throw new AppError('conflict', `The skill ${name} has been changed since. Edit it on the Skills page.`);
      }
      if (!skillVersion) return skills.remove(ownerId, name);
      await skills.edit(ownerId, name, {
        files: await skills.filesOf(ownerId, { name, version: skillVersion }),
        basedOn,
      });
    },
  };
}

import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { audit } from '@/db/schema/guardrails';
import { addUser, testDatabase } from '@/testing/database';
import { readSkill } from './format';
import { loadSkill, skillsLayer } from './load-skill';
import { createSkills } from './skills';

const folder = (name, body, description = `About ${name}.`) => [
  { path: 'SKILL.md', content: `---\nname: ${name}\ndescription: ${description}\n---\n${body}` },
];

const db = await testDatabase();
const skills = createSkills(db, [readSkill(folder('triage', 'Built in.'))]);
const index = skillsLayer(skills).load;
const tool = loadSkill(skills);
const load = async (ownerId, name, file = '') => tool.summarize(await tool.run({ name, file }, { ownerId }));

test('the index holds names and descriptions, and the rest is loaded a file at a time', async () => {
  const user = await addUser(db);
  await skills.add(user, [{ path: 'references/doses.md', content: 'A table.' }, ...folder('dosing', 'Steps.')]);
  expect(await index(user)).toEqual(['dosing: About dosing.', 'triage: About triage.']);
  expect(await load(user, 'dosing')).toMatch(/^Steps\.\n\n\[.*references\/doses\.md\]$/);
  expect(await load(user, 'dosing', './references/doses.md')).toBe('A table.');
  await expect(load(user, 'dosing', '../triage/SKILL.md')).rejects.toThrow(
    'Its files are: SKILL.md, references/doses.md',
  );
  await expect(load(user, 'dose')).rejects.toThrow('The skills are: dosing, triage.');
});

test('a skill that is switched off is neither listed nor loaded, even after an edit', async () => {
  const user = await addUser(db);
  await skills.setEnabled(user, 'triage', false);
  await skills.edit(user, 'triage', { files: folder('triage', 'Mine.'), basedOn: null });
  expect(await index(user)).toEqual([]);
  await expect(load(user, 'triage')).rejects.toThrow('no such skill');
  await skills.setEnabled(user, 'triage', true);
  expect(await load(user, 'triage')).toBe('Mine.');
});

test('an override is for its user alone, and deleting it brings the built-in skill back', async () => {
  const [user, other] = [await addUser(db), await addUser(db)];
  const { source, version } = await skills.add(user, folder('triage', 'Mine.'));
  expect([source, await load(user, 'triage'), await load(other, 'triage')]).toEqual(['override', 'Mine.', 'Built in.']);
  await expect(skills.read(other, 'triage', version)).rejects.toMatchObject({ code: 'not_found' });
  await expect(skills.remove(other, 'triage')).rejects.toThrow('Switch it off');
  await skills.remove(user, 'triage');
  expect(await skills.read(user, 'triage')).toMatchObject({ source: 'built-in', versions: [] });
});

test('each change is a version and an audit entry, and an earlier version can be read', async () => {
  const user = await addUser(db);
  const first = await skills.add(user, folder('notes', 'One.'));
  const second = await skills.edit(user, 'notes', { files: folder('notes', 'Two.'), basedOn: first.version });
  const same = await skills.edit(user, 'notes', { files: second.files, basedOn: second.version });
  expect(same.versions.map(({ number }) => number)).toEqual([2, 1]);
  expect((await skills.read(user, 'notes', first.version)).files).toEqual(first.files);
  const entries = await db.select().from(audit).where(eq(audit.ownerId, user));
  expect(entries.map(({ action }) => action).sort()).toEqual(['skill.added', 'skill.edited']);
});

test('a stale edit, a second skill of one name and a change of name are refused', async () => {
  const user = await addUser(db);
  const { version: basedOn } = await skills.add(user, folder('notes', 'One.'));
  await expect(skills.add(user, folder('notes', 'Again.'))).rejects.toThrow('already have');
  await expect(skills.edit(user, 'notes', { files: folder('other', 'One.'), basedOn })).rejects.toThrow('must stay');
  const edit = (body) => skills.edit(user, 'notes', { files: folder('notes', body), basedOn });
  const results = await Promise.allSettled([edit('Left.'), edit('Right.')]);
  expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([{ reason: { code: 'conflict' } }]);

  await skills.remove(user, 'notes');
  await skills.add(user, folder('notes', 'Anew.'));
  await expect(edit('Late.')).rejects.toThrow('changed elsewhere');
});

test('the most and longest skills still fit the index, each with its name', async () => {
  const user = await addUser(db);
  const add = (number) => skills.add(user, folder(`${'n'.repeat(60)}${number}`, 'Steps.', 'd'.repeat(1024)));
  for (let number = 0; number < 100; number++) await add(number);
  await expect(add(100)).rejects.toThrow('the limit');
  const lines = await index(user);
  expect(lines.map((line) => line.split(': ')[0])).toEqual((await skills.list(user)).map(({ name }) => name));
  expect(lines.join('').length).toBeLessThanOrEqual(12_000);
});

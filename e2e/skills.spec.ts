import { mkdir, writeFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './fixtures';

test.use({ expectedErrors: /status of 4(09|22)/ });

const skill = (name, body) => `---\nname: ${name}\ndescription: Use when testing.\n---\n${body}`;
const mainFile = (page) => page.getByLabel('Content of SKILL.md');
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

test('a skill is added with a file, edited, restored, switched off and deleted', async ({ page, product }) => {
  const load = async (file) => (await product.api('/tools/load_skill', { name: 'notes', file })).output.text;
  await page.goto('/skills');
  await press(page, 'New skill');
  await mainFile(page).fill(skill('My Notes', 'First steps.'));
  await press(page, 'Save');
  await expect(page.getByText('SKILL.md: name: must be lower-case letters')).toBeVisible();
  await mainFile(page).fill(skill('notes', 'First steps.'));
  await press(page, 'Add a file');
  await page.getByLabel('File path').fill('references/my table.csv');
  await page.getByLabel('Content of references/').fill('a,b');
  await expectAccessible(page);
  await press(page, 'Save');
  await page.getByRole('tab', { name: 'references/my table.csv' }).click();
  await expect(page.getByRole('tabpanel')).toHaveText('a,b');
  await expectAccessible(page);
  expect(await load('references/my table.csv')).toBe('a,b');

  await press(page, 'Edit');
  await mainFile(page).fill(skill('notes', 'Second steps.'));
  await press(page, 'Remove references/my table.csv');
  await press(page, 'Save');
  await expect(page.getByRole('tabpanel')).toContainText('Second steps.');
  await page.getByRole('combobox', { name: 'Version' }).click();
  await page.getByRole('option', { name: 'Version 1' }).click();
  await press(page, 'Restore this version');
  await expect(page.getByRole('combobox', { name: 'Version' })).toContainText('Version 3, in use');
  expect(await load('SKILL.md')).toBe('First steps.');

  await page.getByRole('switch').click();
  await expect(page.getByRole('switch')).not.toBeChecked();
  await expect(load('SKILL.md')).rejects.toThrow('no such skill');
  await press(page, 'Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page).toHaveURL('/skills');
  await expect(page.getByRole('switch', { name: 'Use write-skill' })).toBeChecked();
  await expect(page.getByRole('switch', { name: 'Use notes' })).toBeHidden();
  await expectAccessible(page);
});

test("a second tab's stale edit is refused, and can then be saved on purpose", async ({ page, context }) => {
  const other = await context.newPage();
  for (const [index, tab] of [page, other].entries()) {
    await tab.goto('/skills/assess-risk?edit=true');
    await mainFile(tab).fill(skill('assess-risk', `From tab ${index}.`));
  }
  await press(page, 'Save');
  await expect(page.getByText('Yours, over the built-in')).toBeVisible();
  await press(other, 'Save');
  await expect(other.getByText('This skill was changed elsewhere')).toBeVisible();
  await press(other, 'Save mine over it');
  await expect(other.getByRole('combobox', { name: 'Version' })).toContainText('Version 2, in use');
  await expect(other.getByRole('tabpanel')).toContainText('From tab 1.');
});

test('a folder from Windows fills the editor, without its picture', async ({ page, product }, { outputDir }) => {
  const folder = `${outputDir}/from-disk`;
  await mkdir(`${folder}/assets`, { recursive: true });
  await writeFile(`${folder}/SKILL.md`, `\uFEFF${skill('from-disk', '步骤').replaceAll('\n', '\r\n')}`);
  await writeFile(`${folder}/assets/list.txt`, 'one');
  await writeFile(`${folder}/assets/logo.png`, Buffer.from([0x89, 0x50, 0, 0xff]));
  await writeFile(`${folder}/.DS_Store`, 'hidden');
  await page.goto('/skills');
  await press(page, 'New skill');
  await page.locator('input[type=file]').setInputFiles(folder);
  await expect(page.getByText('not UTF-8 text: assets/logo.png')).toBeVisible();
  await press(page, 'Save');
  await expect(page).toHaveURL('/skills/from-disk');
  expect((await product.api('/skills/from-disk')).files).toEqual([
    { path: 'SKILL.md', content: skill('from-disk', '步骤') },
    { path: 'assets/list.txt', content: 'one' },
  ]);
});

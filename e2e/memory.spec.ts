import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './fixtures';

test.use({ expectedErrors: /status of 409/ });

const rowOf = (page, text) => page.getByRole('main').getByRole('listitem').filter({ hasText: text });

async function add(page, text) {
  await page.getByLabel('New fact').fill(text);
  await page.getByRole('main').getByRole('button', { name: 'Add' }).click();
  await expect(page.getByLabel('New fact')).toBeEmpty();
}

test('a fact is added, corrected, exported, forgotten, restored and erased', async ({ page }) => {
  await page.goto('/memory');
  await expect(page.getByText('Nothing is remembered yet')).toBeVisible();
  await add(page, 'Retires in 2040');
  await add(page, 'retires in 2040.');
  await expect(page.getByText('That is already in the memory.')).toBeVisible();
  await expect(page.getByText('1 fact · 0% full')).toBeVisible();

  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByRole('dialog').getByLabel('Fact').fill('Retires in 2045');
  await page.getByRole('button', { name: 'Save' }).click();
  await rowOf(page, '2045').getByRole('button', { name: 'History' }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/2045/, /2040.*Corrected by you/]);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Close' }).click();

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export MEMORY.md').click()]);
  expect(download.suggestedFilename()).toBe('MEMORY.md');
  expect(await readFile(await download.path(), 'utf8')).toMatch(/^# Memory\n\n- Retires in 2045 .*\n$/);

  await page.getByRole('button', { name: 'Forget' }).click();
  await expect(rowOf(page, '2045')).toBeHidden();
  await page.getByRole('tab', { name: 'Archive' }).click();
  await rowOf(page, '2040').getByRole('button', { name: 'Restore' }).click();
  await rowOf(page, '2045').getByRole('button', { name: 'Erase' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Erase' }).click();
  await expect(page.getByText('The archive is empty')).toBeVisible();
  await page.getByRole('tab', { name: 'Facts' }).click();
  await expect(rowOf(page, 'Retires')).toHaveText([/2040/]);
});

test('what the agent saved stays text, and leads to its trace', async ({ page, product, model }) => {
  const text = 'Likes <b>bonds</b> ![](/picture)';
  model.reply({ calls: [{ name: 'remember', input: { text } }] }, { text: 'Saved.' });
  const { id } = await product.api('/runs', { message: 'I like bonds' });
  await product.api(`/runs/${id}?wait=30`);
  await page.goto('/memory');
  await expect(rowOf(page, text)).toContainText('Saved by the agent');
  await expectAccessible(page);
  await rowOf(page, text).getByRole('link', { name: 'Trace' }).click();
  await expect(page).toHaveURL(`/traces/${id}`);
});

test('an edit of a fact that changed meanwhile is refused, and keeps its text', async ({ page, product }) => {
  const { id } = await product.api('/memories', { text: 'Holds gold' });
  await page.goto('/memory');
  await rowOf(page, 'Holds gold').getByRole('button', { name: 'Edit' }).click();
  const field = page.getByRole('dialog').getByLabel('Fact');
  await field.fill('Holds silver');
  await product.api('/memories', { text: 'Sold the gold', replaces: [id] });
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('corrected in the meantime');
  await expect(field).toHaveValue('Holds silver');
});

test('the API refuses a bad fact, and knows no malformed id', async ({ product }) => {
  for (const text of ['', 'x'.repeat(501), 5]) expect((await product.request('/memories', { text })).status).toBe(400);
  for (const id of ['x', '0', '99999999999', '9999']) {
    expect((await product.request(`/memories/${id}/history`)).status).toBe(404);
  }
});

test("a fact from a local model's chat is marked as its own until it is shared", async ({ page, product, model }) => {
  model.reply({ calls: [{ name: 'remember', input: { text: 'Has a margin loan' } }] }, { text: 'Noted.' });
  const run = await product.api('/runs', { message: 'Note my loan.' });
  await product.api(`/runs/${run.id}?wait=30`);
  await page.goto('/memory');
  const row = rowOf(page, 'Has a margin loan');
  await expect(row).toContainText('Only custom models');
  await row.getByRole('button', { name: 'Share with every model' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Share with every model' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(row).not.toContainText('Only custom models');
});

import { expect, expectAccessible, test } from './fixtures';

test.use({ timezoneId: 'Asia/Shanghai', expectedErrors: /status of 400/ });

const rowOf = (page, text) => page.getByRole('list', { name: 'Triggers' }).locator('> li').filter({ hasText: text });

async function choose(page, label, option) {
  await page.getByRole('combobox', { name: label }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

test('one click sets up a brief, whose result is unread until it is opened as a chat', async ({ page, model }) => {
  model.reply({ text: 'Markets were **calm**.' }, { text: 'Nothing was reported.' });
  await page.goto('/triggers');
  await page.getByRole('button', { name: 'Set up the brief' }).click();
  const brief = rowOf(page, 'Morning brief');
  await expect(brief).toContainText(/Monday to Friday at 08:00 \(Asia\/Shanghai\)Next: .*08:00/);
  await expect(page.getByRole('button', { name: 'Set up the brief' })).toBeHidden();
  await brief.getByRole('button', { name: 'Run now' }).click();
  await expect(brief.getByRole('img', { name: 'Unread' })).toBeVisible({ timeout: 20_000 });
  await brief.getByRole('switch').click();
  await expect(brief).toContainText('Paused');
  await expectAccessible(page);

  await page.goto('/today');
  await expect(page.getByRole('region', { name: '1 unread result' })).toContainText('Markets were calm.');
  await page.getByRole('link', { name: 'Inbox 1 unread result' }).click();
  await expect(page.getByRole('list', { name: 'Inbox' })).toContainText('Morning brief');
  await expectAccessible(page);
  await page.getByRole('main').getByRole('link', { name: 'Morning brief' }).click();
  await expect(page).toHaveURL(/\/chat\//);
  await expect(page.getByRole('link', { name: 'Inbox', exact: true })).toBeVisible();
  await page.getByRole('main').getByRole('textbox').fill('Why so calm?');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main')).toContainText('Nothing was reported.');
});

test('a cron is checked as it is typed, and a webhook shows its secret once', async ({ page }) => {
  await page.goto('/triggers');
  await page.getByRole('button', { name: 'New trigger' }).click();
  await choose(page, 'Fires', 'As a heartbeat');
  await choose(page, 'Repeats', 'By cron');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Cron').fill('0 0 30 2 *');
  await expect(dialog.getByRole('status')).toContainText('never comes');
  await dialog.getByLabel('Cron').fill('0 0 29 2 *');
  await expect(dialog.getByRole('status')).toContainText('only in February');
  await dialog.getByLabel('Message').fill('Anything new?');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await rowOf(page, 'Anything new?').getByRole('button', { name: 'Edit trigger' }).click();
  await dialog.getByLabel('Name').fill('Leap day');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await rowOf(page, 'Leap day').getByRole('button', { name: 'Delete trigger' }).click();
  await dialog.getByRole('button', { name: 'Delete trigger' }).click();
  await expect(dialog).toBeHidden();
  await expect(rowOf(page, 'Leap day')).toBeHidden();

  await page.getByRole('button', { name: 'New trigger' }).click();
  await choose(page, 'Fires', 'When a webhook arrives');
  await dialog.getByLabel('Message').fill('Does it matter?');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('whsec_')).toBeVisible();
  await page.reload();
  await expect(rowOf(page, 'Does it matter?')).toContainText('/hooks/triggers/');
  await expect(page.getByText('whsec_')).toBeHidden();
});

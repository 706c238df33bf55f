import { startTelegram, TELEGRAM_TOKEN } from '../testing/chat-app-servers';
import { test as base, expect, expectAccessible } from './fixtures';

const test = base.extend({
  telegram: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const telegram = await startTelegram();
      await use(telegram);
      telegram.close();
    },
    { scope: 'worker' },
  ],
  productEnv: [({ telegram }, use) => use(telegram.env), { scope: 'worker' }],
});

test.use({ expectedErrors: /status of 424/ });

test('Telegram is set up, paired, asked, paused by a restore and unpaired', async ({
  page,
  product,
  model,
  telegram,
}) => {
  async function save(token) {
    await page.getByLabel('Bot token').fill(token);
    await page.getByRole('button', { name: 'Check and save' }).click();
  }
  await page.goto('/settings/account');
  await page.getByRole('link', { name: 'Chat apps' }).click();
  await page.getByRole('button', { name: 'Set up Telegram' }).click();
  await save('4242:wrong-0123456789-telegram');
  await expect(page.getByText('Telegram did not accept this')).toBeVisible();
  await save(TELEGRAM_TOKEN);
  await page.getByRole('button', { name: 'Pair a chat' }).click();
  const link = await page.getByRole('link', { name: 'Open in Telegram' }).getAttribute('href');
  await expectAccessible(page);

  model.reply({ text: 'It **rose**.' });
  const code = new URL(link).searchParams.get('start');
  telegram.updates.push(telegram.update(7, `/start ${code}`), telegram.update(7, 'How did it do?'));
  await expect(page.getByText('Telegram · sender7')).toBeVisible({ timeout: 20_000 });
  await expect(page.getByText(code)).toBeHidden();
  await expect.poll(() => telegram.textsTo(7), { timeout: 20_000 }).toContain('It rose.');
  const unsigned = await fetch(`${product.url}/hooks/chat-apps/telegram`, { method: 'POST', body: '{}' });
  expect([unsigned.status, await unsigned.text()]).toEqual([401, 'Invalid secret token']);

  const data = await (await page.request.get('/api/v1/backup')).body();
  await expect(await page.request.post('/api/v1/restore?replace=true', { data })).toBeOK();
  await page.reload();
  await expect(page.getByText('Telegram Paused')).toBeVisible();
  await page.getByRole('button', { name: 'Resume' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resume' }).click();
  await expect(page.getByText('Telegram Paused')).toBeHidden();
  model.reply({ text: 'Back again.' });
  telegram.updates.push(telegram.update(7, 'Are you there?'));
  await expect.poll(() => telegram.textsTo(7), { timeout: 20_000 }).toContain('Back again.');

  await page.getByRole('button', { name: 'Unpair' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Unpair' }).click();
  await expect(page.getByText('No chat is paired.')).toBeVisible();
});

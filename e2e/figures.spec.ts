import { readFile } from 'node:fs/promises';
import { button, composer, turns } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';
import { detail, rows } from './trace-page';

const ANSWER = `From your **$150** it closed at $182.01 and then \\$130, a fall of 28.6%.

| Line | Amount |
|---|--:|
| Revenue | $777.7 billion |`;

const card = (page) => page.getByRole('tooltip');

test.beforeEach(async ({ page, product, model }) => {
  const body = 'Date,Close\n2022-01-03,182.01\n2022-06-01,148.71\n2022-12-30,129.93';
  const headers = { authorization: `Bearer ${product.token}` };
  await fetch(`${product.url}/api/v1/imports/prices?symbol=FIGS`, { method: 'POST', headers, body });
  model.reply({ calls: [{ name: 'price_history', input: { symbol: 'FIGS', from: '2022' } }] }, { text: ANSWER });
  await page.goto('/');
  await composer(page).fill('Why is it under my $150?');
  await button(page, 'Send').click();
  await expect(turns(page)).toContainText('1 of 5 figures has no source.');
});

test('a figure shows its source and opens its call, and one without is marked', async ({ page }) => {
  await expect(turns(page)).toContainText('From your $150 it closed at $182.01 and then $130, a fall of 28.6%.');
  await expect(page.getByRole('list', { name: 'Sources' }).getByRole('listitem')).toHaveText([
    /Your own words/,
    /FIGS/,
  ]);
  await expect(page.locator('[data-tool] .recharts-wrapper')).toHaveCount(0);
  await expect(turns(page).locator('.recharts-wrapper')).toHaveCount(1);
  await expectAccessible(page);

  await button(page, '$777.7 billion, no source').focus();
  await expect(card(page)).toContainText('No source');
  await page.reload();
  await button(page, '$130').hover();
  await expect(card(page)).toContainText(/FIGS.*2022-12-30.*129\.93/);
  await button(page, '$130').click();
  await expect(detail(page)).toContainText('price_history');
  await rows(page).filter({ hasText: 'Figure check' }).click();
  await expect(detail(page)).toContainText(/28\.6%.*change.*\$777\.7 billionNo source/);
  await expectAccessible(page);
});

test('a chat downloads as Markdown, and prints without its controls', async ({ page }) => {
  await button(page, 'Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download as Markdown').click()]);
  expect(await readFile(await download.path(), 'utf8')).toMatch(/> Why is it.*\*\*Sources\*\*.*price\\_history, FIGS/s);
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('textbox')).toHaveCount(0);
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await expect(page.getByText('$182.01; $130; 28.6%')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

  test('a tap shows the source, which leads to the call', async ({ page }) => {
    await button(page, '28.6%').tap();
    await expect(card(page)).toContainText('2022-01-03 – 2022-12-30');
    await card(page).getByRole('link', { name: 'Open the call' }).tap();
    await expect(detail(page)).toContainText('price_history');
  });
});

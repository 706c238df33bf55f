import { mkdir, writeFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './fixtures';

const csv = (text) => ({ name: 'prices.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

async function importFile(page, symbol, text) {
  await page.locator('input[type=file]').setInputFiles(csv(text));
  await page.getByLabel('Symbol', { exact: true }).fill(symbol);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
}

// West of Greenwich, where a date read as midnight UTC would show as the day before.
test.use({ timezoneId: 'America/Los_Angeles', expectedErrors: /status of 422/ });

test('a file is imported, charted, replaced, restored and deleted', async ({ page, product }) => {
  const price = async () => (await product.api('/tools/quote', { symbol: 'ACME' })).output.price;
  await page.goto('/data');
  await importFile(page, 'acme', 'Date,Close\n2024-03-01,$10\n2024-03-04,$11\n2024-03-05,$12.5');
  await expect(page.getByText('Imported 3 daily prices for ACME, Mar 1, 2024 to Mar 5, 2024.')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Chart ACME' }).click();
  const figure = page.getByRole('figure', { name: 'ACME, Mar 1, 2024 – Mar 5, 2024' });
  await expect(figure).toContainText('+25.00%');
  await figure.getByLabel('Daily closes of ACME').hover();
  await expect(figure.getByRole('status')).toHaveText('Mar 4, 202411.00 $');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Close' }).click();

  await importFile(page, 'ACME', 'Date,Close\n2024-04-01,20');
  const earlier = page.getByRole('switch', { name: 'Use ACME, Mar 1' });
  await expect(earlier).not.toBeChecked();
  expect(await price()).toBe(20);
  await earlier.click();
  await expect(page.getByRole('switch', { name: 'Use ACME, Apr 1' })).not.toBeChecked();
  expect(await price()).toBe(12.5);

  await page.getByRole('button', { name: 'Delete ACME, Mar 1' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(earlier).toBeHidden();
  await expect(price()).rejects.toThrow('No prices are stored for ACME');
});

test('dates that could be read two ways are refused until the order is chosen', async ({ page }) => {
  await page.goto('/data');
  await importFile(page, 'EITHER', 'Date,Close\n03/04/2021,10\n05/11/2022,11');
  await expect(page.getByText('Line 2: the date "03/04/2021" could be 2021-04-03 or 2021-03-04.')).toBeVisible();
  await page.getByRole('combobox', { name: 'Dates' }).click();
  await page.getByRole('option', { name: 'Day first' }).click();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText('Imported 2 daily prices for EITHER, Apr 3, 2021 to Nov 5, 2022.')).toBeVisible();
});

test('a file can be dropped on the page', async ({ page }, { outputDir }) => {
  const path = `${outputDir}/dropped.csv`;
  await mkdir(outputDir, { recursive: true });
  await writeFile(path, 'Date,Close\n2024-03-01,10');
  await page.goto('/data');
  const box = await page.locator('input[type=file]').boundingBox();
  const drag = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  await page.waitForLoadState('networkidle');
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', { type, ...drag, data });
  }
  await expect(page.getByText('dropped.csv')).toBeVisible();
});

test('the API refuses a bad symbol, a bad file and a file over 20 MB', async ({ product }) => {
  const statusOf = async (query, body) => (await product.request(`/imports/prices${query}`, body)).status;
  expect(await statusOf('', 'Date,Close\n2024-03-01,10')).toBe(400);
  expect(await statusOf('?symbol=BAD', 'Date,Close\n2024-03-01,ten')).toBe(422);
  expect(await statusOf('?symbol=BIG', 'x'.repeat(20 * 1024 * 1024 + 1))).toBe(413);
});

import { readFile } from 'node:fs/promises';
import { sum } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';

// A product of its own, since the overview counts everything.
test.use({ productEnv: { FINBAYES_RETENTION_DAYS: '30' } });

test('the numbers of the overview lead to their runs, which can be narrowed, grouped and exported', async ({
  page,
  product,
  model,
}) => {
  await page.goto('/overview');
  await expect(page.getByText('No run ended in this time')).toBeVisible();
  await expect(page.getByText('1 live worker')).toBeVisible();

  model.reply({ calls: [sum('1 +')] }, { text: 'No sum.' }, { status: 401, message: 'Bad key' }, { text: 'Fine.' });
  for (const message of ['A broken sum', 'Refused', '茅台怎么样']) {
    const { id } = await product.api('/runs', { message });
    await product.api(`/runs/${id}?wait=60`);
  }
  await page.reload();
  await expect(page.getByRole('definition').first()).toHaveText('3');
  await expectAccessible(page);

  const listed = page.locator('tbody tr');
  await page.getByRole('link', { name: 'The API key was refused' }).click();
  await expect(listed).toHaveText([/Failed.*Refused.*Bad key/]);
  await page.goBack();
  await page.getByRole('row', { name: 'calculate' }).getByRole('link', { name: '100%' }).click();
  await expect(listed).toHaveText([/A broken sum/]);
  await page.getByRole('button', { name: 'Tool that failed: calculate' }).click();
  await expect(listed).toHaveCount(3);

  await page.goto('/overview?range=24h');
  await page.getByRole('figure', { name: 'Runs' }).locator('path[fill="var(--color-destructive)"]').click();
  await expect(page).toHaveURL(/status=failed.*before=/);
  await expect(listed).toHaveText([/Refused/]);

  await page.goto('/traces');
  await page.getByRole('button', { name: 'Filters' }).click();
  await page.getByRole('combobox', { name: 'Stop reason' }).click();
  await page.getByRole('option', { name: 'Answered' }).click();
  await page.getByRole('switch', { name: 'By chat' }).click();
  await expect(listed).toHaveText([/茅台.*1 turn/, /茅台/, /broken.*220 tokens/, /broken/]);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Export' }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'CSV' }).click();
  const lines = (await readFile(await (await downloading).path(), 'utf8')).trim().split('\r\n');
  expect(lines).toEqual([/^id,sessionId/, /茅台怎么样/, /A broken sum/].map((line) => expect.stringMatching(line)));
});

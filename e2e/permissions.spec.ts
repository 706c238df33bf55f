import { expect, expectAccessible, test } from './fixtures';

test.use({ productEnv: { FINBAYES_DAILY_TOKENS: '100', FINBAYES_MAX_STEPS: '42' }, expectedErrors: /status of 400/ });

async function choose(page, label, option) {
  await page.getByRole('combobox', { name: label, exact: true }).click();
  await page.getByRole('option', { name: option }).click();
}

const inForce = (page, tool) =>
  page
    .getByRole('row')
    .filter({ has: page.getByText(tool, { exact: true }) })
    .getByRole('cell')
    .last();

test('a rule is set for a pattern, overridden for a role, and taken back', async ({ page, product }) => {
  const status = async () => (await product.request('/tools/quote', { symbol: 'KO' })).status;
  await page.goto('/settings');
  await page.getByRole('link', { name: 'Permissions' }).click();
  await expect(inForce(page, 'quote')).toHaveText('Allow');

  await page.getByLabel('Pattern').fill('*quo');
  await page.getByRole('main').getByRole('button', { name: 'Add' }).click();
  await expect(page.getByText("must be a tool's name")).toBeVisible();
  await page.getByLabel('Pattern').fill('quo*');
  await choose(page, 'Rule', 'Deny');
  await page.getByRole('main').getByRole('button', { name: 'Add' }).click();
  await expect(inForce(page, 'quote')).toHaveText('Denyfrom quo*');
  await expect(page.getByRole('listitem').filter({ hasText: 'quo*' })).toContainText('1 tool');
  expect(await status()).toBe(403);
  await expectAccessible(page);

  await choose(page, 'Role', 'Chat');
  await expect(page).toHaveURL(/role=main/);
  await choose(page, 'Rule for quote', 'Allow');
  await expect(inForce(page, 'quote')).toHaveText('Allow');
  expect(await status()).toBe(200);
  await choose(page, 'Role', 'All roles');
  await expect(inForce(page, 'quote')).toHaveText('Denyfrom quo* · Chat: Allow');

  await choose(page, 'Rule for quo*', 'No rule');
  await expect(inForce(page, 'quote')).toHaveText('Allow');
  expect((await product.api('/rules')).items).toEqual([{ role: 'main', tool: 'quote', rule: 'allow' }]);
});

test("today's spending stands against each limit, with the variable that sets it", async ({ page, product }) => {
  const run = await product.api('/runs', { message: 'Hello.' });
  await product.api(`/runs/${run.id}?wait=30`);
  await page.goto('/settings/permissions');
  const [chat, background] = ['Chat', 'Background'].map((name) => page.getByRole('group', { name }));
  await expect(chat).toContainText(/Limit reached.*110 of 100FINBAYES_DAILY_TOKENS/);
  await expect(background).toContainText('$0.00 of $5.00FINBAYES_BACKGROUND_DAILY_COST');
  await expect(background).not.toContainText('Limit reached');
  await expect(page.getByRole('definition').first()).toHaveText('42FINBAYES_MAX_STEPS');
});

test('a role is listed with only the tools that it can have', async ({ page }) => {
  await page.goto('/settings/permissions?role=explorer');
  await expect(inForce(page, 'quote')).toBeVisible();
  await expect(inForce(page, 'write_file')).toBeHidden();
  await page.getByRole('combobox', { name: 'Role', exact: true }).click();
  await expect(page.getByRole('option', { name: 'Executor' })).toBeVisible();
  await expect(page.getByRole('option', { name: 'Planner' })).toBeHidden();
});

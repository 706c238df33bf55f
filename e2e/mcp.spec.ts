import { overStdio } from '../testing/mcp-servers';
import { expect, expectAccessible, test } from './fixtures';

test.use({ expectedErrors: /status of 400/ });

test('servers are added, shown with their state and tools, edited without their keys, and removed', async ({
  page,
  product,
}) => {
  const json = page.getByLabel('mcpServers JSON');
  async function save(value) {
    await json.fill(typeof value === 'string' ? value : JSON.stringify({ mcpServers: value }));
    await page.getByRole('button', { name: 'Save and connect' }).click();
  }
  await page.goto('/settings');
  await page.getByRole('link', { name: 'MCP servers' }).click();
  await expect(page.getByText('No servers yet')).toBeVisible();

  await page.getByRole('button', { name: 'Add servers' }).click();
  await save('{ "mcpServers": ');
  await expect(page.getByText('This is not valid JSON.')).toBeVisible();
  await save({ empty: {} });
  await expect(page.getByText('mcpServers.empty: must have either "command" or "url"')).toBeVisible();
  await expectAccessible(page);
  await save({ broken: { command: 'no-such-program-here' }, demo: { ...overStdio, env: { KEY: 'kept-secret' } } });
  await expect(page.getByRole('main').getByRole('status')).toHaveText(['Failed', 'Ready'], { timeout: 45_000 });
  await expect(page.getByText('ENOENT')).toBeVisible();
  await page.getByText(/^\d+ tools$/).click();
  await expect(page.getByText('demo__echo')).toBeVisible();
  await expectAccessible(page);
  expect(JSON.stringify(await product.api('/mcp-servers'))).not.toContain('kept-secret');

  await page.getByRole('button', { name: 'Edit demo' }).click();
  const { demo } = JSON.parse(await json.inputValue()).mcpServers;
  expect(demo.env).toEqual({ KEY: null });
  await save({ demo: { ...demo, disabled: true } });
  await page.getByRole('button', { name: 'Remove broken' }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(page.getByRole('main').getByRole('status')).toHaveText(['Off']);
});

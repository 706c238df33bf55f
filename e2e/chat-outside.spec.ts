import { overStdio } from '../testing/mcp-servers';
import { startSite } from '../testing/site';
import { ask, button, turns } from './chat-page';
import { test as base, expect, expectAccessible } from './fixtures';
import { detail, rows } from './trace-page';

const test = base.extend({
  productEnv: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const engine = await startSite((_request, response) =>
        response.end(JSON.stringify({ results: [{ title: 'Tin <b>rallies</b>', url: `${engine.url}/tin` }] })),
      );
      await use({ FINBAYES_OFFLINE: undefined, SEARXNG_URL: engine.url });
      await engine.close();
    },
    { scope: 'worker' },
  ],
});

test.beforeEach(({ page }) => page.goto('/'));

test('search results are links, and after them a memory asks first and says why', async ({ page, model }) => {
  model.reply(
    { calls: [{ name: 'web_search', input: { query: 'tin' } }] },
    { calls: [{ name: 'remember', input: { text: 'Follows tin.' } }] },
  );
  await ask(page, 'Tin news');
  await expect(page.getByRole('link', { name: /^Tin <b>rallies<\/b> 127\.0\.0\.1/ })).toHaveAttribute('href', /\/tin$/);
  await expect(page.getByRole('group', { name: 'Approval needed' })).toContainText(/text from outside.*Follows tin\./);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Trace', exact: true }).click();
  await expect(rows(page)).toContainText(['web_search', /Outside text.*\/tin/, 'remember', /ApprovalWaiting/]);
});

test("a slow call's card says that it goes on in the background, and then takes its result", async ({
  page,
  product,
  model,
}) => {
  await product.api('/mcp-servers', { mcpServers: { demo: overStdio } });
  const name = 'demo__trigger-long-running-operation';
  await expect.poll(async () => JSON.stringify(await product.api('/tools')), { timeout: 45_000 }).toContain(name);
  model.reply({ calls: [{ name, input: { duration: 15, steps: 1 } }] }, { text: 'Meanwhile.' }, { text: 'It is in.' });
  await ask(page, 'Slowly');
  await button(page, 'Approve').click();
  await expect(turns(page)).toContainText(/In the background.*Meanwhile\./, { timeout: 30_000 });
  await expect(turns(page)).toContainText(/Done.*Meanwhile\.It is in\./);
  await page.getByRole('link', { name: 'Inspect this call' }).click();
  await expect(detail(page)).toContainText(/went on without this call.*completed/);
});

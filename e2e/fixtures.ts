import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { startModelServer } from '../testing/model-server';
import { startProduct } from '../testing/product-process';

type ForEachTest = {
  /** False leaves the browser without a cookie. */
  signedIn: boolean;
  /** The console errors that a test provokes, such as the browser's own line about a refused request. */
  expectedErrors: RegExp | undefined;
};

type ForEachWorker = {
  /** Changes to the server's environment, set with `test.use` at the top of a file. `undefined` unsets. */
  productEnv: Record<string, string | undefined>;
  model: Awaited<ReturnType<typeof startModelServer>>;
  product: Awaited<ReturnType<typeof startProduct>>;
};

/** A run that outlives its test, such as a review that gave way to a chat, would take a later test's scripted replies. */
async function stopRuns({ api }: ForEachWorker['product']) {
  await expect(async () => {
    const lists = await Promise.all(['queued', 'running', 'waiting'].map((status) => api(`/runs?status=${status}`)));
    const unfinished = lists.flatMap(({ items }) => items);
    for (const { id } of unfinished) await api(`/runs/${id}/cancel`, {});
    expect(unfinished).toEqual([]);
  }).toPass({ timeout: 15_000 });
}

/** Tests share one built, offline product and its scripted model. A console error or a third-party request fails one. */
export const test = base.extend<ForEachTest, ForEachWorker>({
  signedIn: [true, { option: true }],
  expectedErrors: [undefined, { option: true }],
  productEnv: [{}, { option: true, scope: 'worker' }],

  model: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const model = await startModelServer();
      await use(model);
      await model.close();
    },
    { scope: 'worker' },
  ],

  product: [
    async ({ model, productEnv }, use) => {
      const scripted = { FINBAYES_CUSTOM_BASE_URL: model.url, FINBAYES_MODEL: 'custom/scripted' };
      const home = mkdtempSync(join(tmpdir(), 'finbayes-spec-'));
      cpSync(String(process.env.TEMPLATE_HOME), home, { recursive: true });
      const product = await startProduct({ FINBAYES_HOME: home, ...scripted, ...productEnv });
      await use(product);
      await product.close();
      rmSync(home, { recursive: true });
    },
    { scope: 'worker' },
  ],

  baseURL: ({ product }, use) => use(product.url),

  async context({ context, product, signedIn, expectedErrors }, use) {
    const problems: string[] = [];
    context.on('weberror', (error) => problems.push(String(error.error().stack)));
    context.on('console', (message) => {
      if (message.type() !== 'error' || expectedErrors?.test(message.text())) return;
      problems.push(`${message.text()} (${message.location().url})`);
    });
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== product.url) problems.push(`A request to ${request.url()}`);
    });
    if (signedIn) await expect(await context.request.post('/api/sign-in', { data: { token: product.token } })).toBeOK();
    await use(context);
    expect(problems).toEqual([]);
    await stopRuns(product);
  },
});

/** What axe finds that is serious or critical. The legacy mode opens no second tab, and differs only for frames. */
export async function findings(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Fails on a serious or critical finding of axe, in the light theme or the dark. */
export async function expectAccessible(page: Page) {
  // Contrast is not to be measured halfway between two colours.
  await page.addStyleTag({ content: '* { transition: none !important }' });
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await findings(page), colorScheme).toEqual([]);
  }
}

export { expect };

import { ask } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';

const business = { cashFlow: 100, netDebt: 400, shares: 100, growth: 0, terminalGrowth: 0, discountRate: 0.05 };

const calls = Object.entries({
  compare_returns: { symbols: ['AMD', 'PEP'], from: '2021', to: '2021' },
  risk: { symbol: 'AAPL', from: '2020', to: '2020' },
  indicators: { symbol: 'MSFT', to: '2022-06-30' },
  dcf: { ...business, scenarios: [{ name: '<b>Lean</b>', cashFlow: 50 }] },
}).map(([name, input]) => ({ name, input }));

test('analytics show as charts and tables, which fit a phone', async ({ page, model }) => {
  const load = { name: 'search_tools', input: { query: 'compare_returns risk dcf' } };
  model.reply({ calls: [load] }, { calls }, { text: 'Done.' });
  await page.goto('/');
  await ask(page, 'Look into these');
  await expect(page.getByText('Done.', { exact: true })).toBeVisible();

  const comparison = page.getByRole('figure', { name: 'Returns compared, AMD, PEP' });
  await expect(comparison).toContainText('Sample data');
  await expect(comparison.getByRole('row', { name: /^AMD/ })).toContainText('+56.9%');
  await expect(async () => {
    await comparison.getByLabel('Return since Dec 31, 2020').hover();
    await expect(comparison.getByRole('status')).toHaveText(/2021AMD.+%PEP.+%/, { timeout: 1000 });
  }).toPass();

  const risk = page.getByRole('figure', { name: 'AAPL, Risk' });
  await expect(risk.getByRole('row', { name: /^-31\.4%/ })).toContainText('Mar 23, 2020');
  await expect(page.getByRole('figure', { name: 'MSFT, Indicators' })).toContainText(/200-day average\d{3}\.\d\d/);
  const valuation = page.getByRole('figure', { name: /^Discounted cash flow/ });
  await expect(valuation).toContainText('Value a share16.00');
  await expect(valuation.getByRole('row', { name: /^<b>Lean<\/b>/ })).toContainText('6.00');
  await expectAccessible(page);

  await page.setViewportSize({ width: 375, height: 700 });
  for (const figure of await page.getByRole('figure').all()) {
    await expect.poll(() => figure.evaluate((card) => card.getBoundingClientRect().right)).toBeLessThanOrEqual(375);
  }
});

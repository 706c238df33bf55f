import { ask, button, composer, sum, turns } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';
import { detail, metric, rows, status } from './trace-page';

const card = (page) => page.getByRole('group', { name: 'Approval needed' });
const sidebarMark = (page) => page.getByRole('img', { name: 'Waiting for you' });
const lastResult = (model) => model.requests.at(-1).messages.findLast(({ role }) => role === 'tool').content;

test.use({ expectedErrors: /Failed to load resource/ });

test.beforeEach(async ({ page, product, model }) => {
  await product.api('/rules', { role: '*', tool: 'calculate', rule: 'ask' }, { method: 'PUT' });
  model.reply({ calls: [sum('6 * 7')] }, { text: 'Went on.' });
  await page.goto('/');
});

test.afterAll(({ product }) => product.api('/rules', { role: '*', tool: 'calculate', rule: null }, { method: 'PUT' }));

test('an approval waits through a reload and a restart, and the call runs once it is given', async ({
  page,
  product,
}) => {
  await ask(page, 'Multiply');
  await expect(card(page)).toContainText(/admin’s rules.*calculate.*expression6 \* 7/);
  await expect(sidebarMark(page)).toBeVisible();
  await expect(page.getByText('Working…')).toHaveCount(0);
  await expectAccessible(page);
  await page.reload();
  await expect(card(page)).toBeVisible();
  await product.restart('SIGKILL');
  await expect(turns(page)).toContainText('Waiting for you');
  await button(page, 'Approve').click();
  await expect(turns(page)).toContainText(/= 42.*You approved this.*Went on\./);
  await expect(sidebarMark(page)).toHaveCount(0);

  await page.getByRole('link', { name: 'Inspect this call' }).click();
  await expect(detail(page)).toContainText('"result":42');
  await expect(rows(page)).toContainText(['Step 1', 'calculate', 'Approved', 'Step 2']);
  await expect(metric(page, 'Waiting for a person')).toHaveText(/\d s/);
  await expect(page.getByText('The axis skips long waits')).toBeVisible();
  await expectAccessible(page);
});

test('a long input is shown to its end, and a refusal takes a note to the model', async ({ page, model }) => {
  model.reply({ calls: [sum(`${'1 +\n'.repeat(100)}\u202E9`)] }, { text: 'Understood.' });
  await ask(page, 'Add');
  await expect(card(page)).toContainText('1 + ‹U+202E›9');
  await card(page).getByRole('textbox').fill('Use a table.');
  await page.reload();
  await button(page, 'Refuse').click();
  await expect(turns(page)).toContainText(/Denied.*You refused thisUse a table\.Understood\./);
  expect(lastResult(model)).toContain('Use a table.');
});

test('a click that comes after another tab has decided is told so', async ({ page, product }) => {
  await ask(page, 'Race');
  await page.route('**/api/v1/approvals/*', async (route) => {
    const [{ id, revision }] = (await product.api('/approvals?status=pending')).items;
    await product.api(`/approvals/${id}`, { decision: 'approve', revision });
    await route.continue();
  });
  await button(page, 'Refuse').click();
  await expect(turns(page)).toContainText(/You approved this.*already been decided.*Went on\./);
});

test('a hidden tab lets go of a waiting run, and catches up when it is shown', async ({ page, product }) => {
  const show = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      window.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await ask(page, 'Later');
  await expect(card(page)).toBeVisible();
  await Promise.all([
    page.waitForEvent('requestfailed', (request) => request.url().endsWith('/stream')),
    show('hidden'),
  ]);
  const [{ id, revision }] = (await product.api('/approvals?status=pending')).items;
  await product.api(`/approvals/${id}`, { decision: 'approve', revision });
  await show('visible');
  await expect(turns(page)).toContainText(/You approved this.*Went on\./);
});

test('a new message takes the place of the answer', async ({ page }) => {
  await ask(page, 'First');
  await expect(composer(page)).toHaveAttribute('placeholder', /Answer above/);
  await ask(page, 'Divide instead');
  await expect(turns(page)).toContainText([/Replaced by your next message/, /Went on\./]);
  await expect(card(page)).toHaveCount(0);
});

test('a waiting run is listed as waiting, and stop cancels its approval', async ({ page }) => {
  await ask(page, 'Hold on');
  await expect(card(page)).toBeVisible();
  await page.goto('/traces?status=waiting');
  await page.locator('tbody').getByRole('link').click();
  await expect(status(page)).toHaveText('Waiting');
  await page.getByRole('link', { name: 'Open chat' }).click();
  await expect(card(page)).toBeVisible();
  await button(page, 'Stop').click();
  await expect(turns(page)).toContainText(/Cancelled with the run.*Stopped/);
  await expect(sidebarMark(page)).toHaveCount(0);
});

test('a question is answered by an option or in free text', async ({ page, model }) => {
  const question = (input) => ({ calls: [{ name: 'ask_user', input }] });
  model.reply(
    question({ question: 'Which currency?', options: ['USD', 'EUR'] }),
    question({ question: 'Since when?' }),
    { text: 'Thanks.' },
  );
  await ask(page, 'Convert');
  await expect(button(page, 'Answer')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'EUR').click();
  await expect(page.getByText('Since when?')).toBeVisible();
  await page.getByRole('textbox', { name: 'Your answer' }).fill('2020');
  await page.keyboard.press('Enter');
  await expect(turns(page)).toContainText(/Which currency\?You answeredEUR.*Since when\?You answered2020Thanks\./);
  expect(lastResult(model)).toBe('{"answer":"2020"}');
});

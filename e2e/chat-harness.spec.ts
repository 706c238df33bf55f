import { ask, button, composer, heldReply, sum, turns } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';
import { detail, metric, rows } from './trace-page';

test.use({ productEnv: { FINBAYES_CONTEXT_WINDOW: '32000', FINBAYES_MODEL_FALLBACK: 'custom/spare' } });

test.beforeEach(({ page }) => page.goto('/'));

test('a steering message shows inside the answer that took it in, and a retry keeps it', async ({ page, model }) => {
  const held = heldReply('Starting', '.');
  model.reply(() => ({ ...held.reply(), calls: [sum('1 + 1')] }), { text: 'In euros, then.' });
  await ask(page, 'Price it');
  await expect(page.getByText('Starting')).toBeVisible();
  await composer(page).fill('Use euros');
  await button(page, 'Steer').click();
  await expect(page.getByText('Joins the answer at its next step')).toBeVisible();
  held.release();
  const whole = [/Price it.*Starting\..*Use eurosTaken in hereIn euros, then\./];
  await expect(turns(page)).toHaveText(whole);
  await page.reload();
  await expect(turns(page)).toHaveText(whole);

  await button(page, 'Edit message').click();
  await expect(page.getByRole('textbox', { name: 'Edit message' })).toHaveValue('Price it\n\nUse euros');
  await button(page, 'Cancel').click();
  await button(page, 'Retry').click();
  await expect(turns(page)).toHaveText([/^Price it\s+Use eurosIn euros, then\./]);
});

test('the task list is one checklist that follows the run', async ({ page, model }) => {
  const listing = (...statuses) => ({
    calls: [{ name: 'update_tasks', input: { tasks: statuses.map((status, n) => ({ text: `Part ${n}`, status })) } }],
  });
  const held = heldReply('Halfway', '.');
  model.reply(
    listing('doing', 'todo'),
    listing('done', 'doing'),
    () => ({ ...held.reply(), ...listing('done', 'done') }),
    { text: 'All done.' },
  );
  await ask(page, 'Work');
  const items = page.getByRole('list', { name: 'Tasks' }).getByRole('listitem');
  await expect(items.nth(1).getByRole('img')).toHaveAccessibleName('In progress');
  await expect(items).toHaveText(['Part 0', 'Part 1']);
  await expectAccessible(page);
  held.release();
  await expect(page.getByText('2 of 2 done')).toBeVisible();
  await expect(page.locator('[data-tool]')).toHaveCount(0);
});

test('the meter shows the context by layer, and a compaction leads to its summary', async ({
  page,
  product,
  model,
}) => {
  model.reply((request) => ({ text: request.tools?.length ? 'Noted.' : 'They spoke of margins.' }));
  await ask(page, 'Hello');
  await page.getByRole('button', { name: /^Context: \d+% full$/ }).click();
  await expect(page.getByRole('dialog')).toContainText(/of 32,000 tokens.*Instructions\d.*Conversation\d/);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  const sessionId = page.url().split('/').at(-1);
  for (let turn = 0; turn < 7; turn++) await product.api('/runs', { sessionId, message: 'Margins rose. '.repeat(900) });
  await expect(button(page, 'Copy answer')).toHaveCount(8);
  await page
    .getByRole('link', { name: /Earlier messages summarised/ })
    .first()
    .click();
  await expect(detail(page)).toContainText('They spoke of margins.');
  await expect(metric(detail(page), 'Tokens in')).toHaveText('100');
  await expect(metric(page.locator('main header'), 'Tokens in')).toHaveText('200');
  await rows(page).last().click();
  await expect(detail(page)).toContainText('of 32,000 tokens');
});

test('a run that goes in circles says why it ended', async ({ page, model }) => {
  model.reply((request) => (request.tool_choice === 'none' ? { text: 'Stuck.' } : { calls: [sum('1 +')] }));
  await ask(page, 'Circle');
  await expect(turns(page)).toContainText(/Stuck\.Ended early: it kept repeating/);
  await expect(turns(page)).not.toContainText('Error: ');
});

test("a run's structured output shows in the chat and in the trace", async ({ page, product, model }) => {
  model.reply({ calls: [{ name: 'submit_output', input: { chance: 0.7 } }] });
  const { id, sessionId } = await product.api('/runs', { message: 'How likely?', schema: { type: 'object' } });
  await page.goto(`/chat/${sessionId}`);
  await expect(page.getByRole('group', { name: 'Structured output' })).toContainText('"chance": 0.7');
  await page.goto(`/traces/${id}`);
  await expect(detail(page)).toContainText(/Structured output.*chance0\.7/);
});

test('code shows as code, with its calls on its card and under it in the trace', async ({ page, model }) => {
  const code = "const { result } = await tools.calculate({ expression: '6 * 7' });\nreturn result + 1;";
  model.reply({ calls: [{ name: 'run_code', input: { code } }, sum('2 + 2')] }, { text: 'Ran.' });
  await ask(page, 'Run it');
  const card = page.locator('[data-tool=run_code]');
  await card.getByRole('button', { name: /= 43 1 call/ }).click();
  expect(await card.locator('dd').first().innerText()).toBe(code);
  await expectAccessible(page);
  await card.getByRole('link', { name: /6 \* 7/ }).click();
  await expect(detail(page)).toContainText('Another call made this one');
  await expect(rows(page)).toContainText(['run_code', /^calculate6 \* 7/, /^calculate2 \+ 2/]);
});

test('a search of earlier chats links to them', async ({ page, product, model }) => {
  model.reply({ text: 'Zinc fell.' });
  const { id, sessionId } = await product.api('/runs', { message: 'About zinc' });
  await product.api(`/runs/${id}?wait=30`);
  await ask(page, '/search_history zinc');
  await expect(turns(page).getByRole('link', { name: /About zinc.*Zinc fell/ })).toHaveAttribute(
    'href',
    `/chat/${sessionId}`,
  );
});

test('only tools that need no model are offered as commands', async ({ page }) => {
  await composer(page).fill('/');
  const menu = page.getByRole('listbox', { name: 'Commands' });
  await expect(menu).toContainText('/quote');
  await expect(menu).not.toContainText('/ask_user');
});

test('a fallback names the model that took over', async ({ page, model }) => {
  model.reply((request) => (request.model === 'spare' ? { text: 'From the spare.' } : { status: 503 }));
  await ask(page, 'Fall back');
  await expect(turns(page)).toContainText(/Switched to custom\/spare\..*From the spare\./);
  await page.getByRole('link', { name: 'Trace', exact: true }).click();
  await expect(rows(page).filter({ hasText: 'Fallback' })).toContainText('custom/spare');
});

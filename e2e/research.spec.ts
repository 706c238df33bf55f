import { cast, ROLE_MODELS, resultsIn, submitting, wordsIn } from '../testing/cast';
import { ask, button, heldReply, sum, turns } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';
import { detail, metric, rows } from './trace-page';

test.use({
  productEnv: { ...ROLE_MODELS, FINBAYES_MODEL_ROUTER: 'custom/router', FINBAYES_ROUTER_SECONDS: '60' },
  expectedErrors: /status of 409/,
});

const stage = (page, key) => page.locator(`[data-stage="${key}"]`).first();
const plan = (page, revision) => page.getByRole('group', { name: `Plan, revision ${revision}` });
const planOf = (...steps) => submitting({ steps, acceptance: ['Names its sources'] });
const spawning = (tasks, more = {}) => ({ calls: [{ name: 'spawn_subagents', input: { tasks, ...more } }] });

async function openIn(page, mode) {
  await page.goto('/');
  await button(page, 'Mode: Auto').click();
  await page.getByRole('menuitemradio', { name: new RegExp(`^${mode}`) }).click();
}

test('a plan goes through a revision and an approval, and keeps its mode and its date', async ({ page, model }) => {
  const held = heldReply('Sales ', 'rose.');
  const of = cast(model, {
    explorer: (request) => (wordsIn(request).includes('<task>\nAbout sales') ? held.reply() : { text: 'Found.' }),
    synthesizer: [planOf('Weigh the findings', 'Chart it'), planOf('Weigh the findings', 'Compare with AMD')],
  });
  await openIn(page, 'Plan');
  await button(page, 'Past date').click();
  await page.getByLabel('As-of date').fill('2021-06-30');
  await button(page, 'Set date').click();
  await ask(page, 'Study the margins');
  await expect(page.locator('main header')).toContainText('As of 2021-06-30');
  await expect(turns(page)).toContainText('Sent to research. The mode was Plan.');
  await expect(stage(page, 'explore:costs')).toContainText('Done · Found.');
  await expect(stage(page, 'explore:sales')).toContainText('Thinking…');
  await expect(stage(page, 'explore:margin')).toContainText('Waits for costs, sales');
  held.release();

  await plan(page, 1).getByRole('textbox').fill('Add a rival.');
  await button(page, 'Ask for a revision').click();
  await expect(plan(page, 2)).toContainText(/Compare with AMD New.*Chart it Removed/);
  await page.reload();
  await expect(plan(page, 1)).toContainText('You asked for a revisionAdd a rival.');
  await expect(stage(page, 'executor:2')).toContainText('Not started');
  await expectAccessible(page);
  expect(of('executor')).toEqual([]);
  await button(page, 'Approve').click();
  await expect(turns(page)).toContainText(/Passed its checks.*You approved this.*The answer\./);
  await expect(turns(page)).toContainText('990 tokens');
  await expect(page.getByRole('note')).toHaveCount(0);
  await stage(page, 'explore:sales').getByRole('button').click();
  await expect(stage(page, 'explore:sales').locator('.markdown')).toHaveText('Sales rose.');

  await page.getByRole('link', { name: 'Trace', exact: true }).click();
  await expect(page.locator('main header')).toContainText('As of 2021-06-30');
  await expect(detail(page)).toContainText('Research The mode was Plan.');
  await expect(rows(page).filter({ has: page.getByRole('img', { name: 'On the critical path' }) })).toContainText([
    ...['Planner', 'About sales?', 'About margin?', 'Synthesizer', 'Synthesizer', 'Executor', 'Verifier'],
  ]);
  await expect(metric(page, 'Tokens with children')).toHaveText('990');
  await expectAccessible(page);
  await rows(page).getByText('research', { exact: true }).click();
  await expect(detail(page)).toContainText('routed to research');
  await expect(detail(page)).not.toContainText('server stopped');

  await page.getByRole('link', { name: 'Open chat' }).click();
  await button(page, 'Mode: Plan').click();
  await page.getByRole('menuitemradio', { name: /^Quick/ }).click();
  await button(page, 'Retry').click();
  await button(page, 'Reject').click();
  await expect(page.getByRole('note')).toContainText('Not verified The plan was not approved');
});

test('a decision that comes after another is not used on the next revision', async ({ page, model, product }) => {
  const of = cast(model);
  await openIn(page, 'Plan');
  await ask(page, 'Study the costs');
  await page.route('**/api/v1/approvals/*', async (route) => {
    const id = route.request().url().split('/').at(-1);
    await product.api(`/approvals/${id}`, { decision: 'revise', revision: 1, note: 'From another tab.' });
    await route.continue();
  });
  await button(page, 'Approve').click();
  await expect(plan(page, 2)).toContainText('Nothing changed');
  await expect(plan(page, 1).getByRole('alert')).toContainText('your choice was not used');
  expect(of('executor')).toEqual([]);
  await button(page, 'Stop').click();
  await expect(plan(page, 2)).toContainText('Cancelled with the run');
});

test("the Router's reason shows, and so does a failed check that the answer hides", async ({ page, model }) => {
  let answer = (_reply) => {};
  const routed = new Promise((resolve) => {
    answer = resolve;
  });
  cast(model, {
    router: () => routed,
    verifier: submitting({ verdict: 'failed', evidence: ['The margin is wrong.'] }),
    main: { text: 'All is well.' },
  });
  await page.goto('/');
  await ask(page, 'Can Intel turn itself around by 2030?');
  await expect(turns(page)).toContainText('Routing…');
  answer(submitting({ route: 'orchestrated', reason: 'It is broad.', confidence: 0.9, axes: ['fabs'] }));
  await expect(turns(page)).toContainText('with 90% confidence: It is broad.');
  await expect(page.getByRole('note')).toBeVisible();
  await page.reload();
  await expect(turns(page)).toContainText(/Round 3.*All is well\..*Not verified.*The margin is wrong\./);
  await page.getByRole('link', { name: 'Trace', exact: true }).click();
  await expect(detail(page)).toContainText(/It is broad\..*fabs.*Router.*Verifier\s*Failed its checks/);
});

test('a grandchild asks in the chat, and the trace leads up and down the tree', async ({ page, model, product }) => {
  await product.api('/rules', { role: 'subagent', tool: 'calculate', rule: 'ask' }, { method: 'PUT' });
  const parts = {
    Banks: spawning([{ task: 'Multiply' }]),
    Multiply: { calls: [sum('6 * 7')] },
    Oil: { status: 400, message: 'Out of order.' },
  };
  cast(model, {
    main: [spawning([{ task: 'Banks', check: true }, { task: 'Oil' }], { background: true }), { text: 'Heard.' }],
    subagent: (request) =>
      resultsIn(request).length ? { text: 'It is 42.' } : parts[wordsIn(request).split('\n').at(-1)],
  });
  await openIn(page, 'Quick');
  await ask(page, 'Split it up');
  const card = page.getByRole('group', { name: 'Approval needed' });
  await expect(card).toContainText(/Asked by Subagent · Multiply.*6 \* 7/);
  await page.reload();
  await expect(stage(page, '1').getByRole('listitem')).toContainText(/Multiply.*Needs your decision/);
  await expect(stage(page, '2')).toContainText(/Failed.*Out of order/);
  await expect(stage(page, 'check-1')).toContainText('Not started');
  await expectAccessible(page);

  const trace = await page.context().newPage();
  await trace.goto(await page.getByRole('link', { name: 'Trace', exact: true }).getAttribute('href'));
  await expect(rows(trace).filter({ hasText: 'Multiply' })).toContainText('Waiting');
  await button(page, 'Approve').click();
  await expect(stage(page, 'check-1')).toContainText('Passed its checks');
  const tree = trace.getByRole('table', { name: 'Child runs' });
  await expect(tree.getByRole('row')).toContainText([/Banks.*440/, /Multiply.*220/, /Failed.*Oil/, /Verifier.*110/]);
  await expect(metric(trace, 'Waiting for a person')).toHaveText(/\d s/);

  await tree.getByRole('link', { name: 'Multiply' }).click();
  await expect(trace.getByRole('heading', { level: 1 })).toHaveText('Multiply');
  await expect(rows(trace)).toContainText(['Step 1', 'calculate', 'Approved', 'Step 2']);
  await expect(trace.getByRole('link', { name: 'Open chat' })).toHaveAttribute('href', new URL(page.url()).pathname);
  await expect(trace.getByRole('link', { name: 'Root run' })).toBeVisible();
  await trace.getByRole('link', { name: 'The call that caused it' }).click();
  await expect(trace.getByRole('heading', { level: 1 })).toHaveText('Banks');
  await expect(detail(trace).getByRole('heading', { level: 2 })).toHaveText('spawn_subagents');
});

test('a yes in the composer approves the plan, and a retry after a 429 keeps the research', async ({ page, model }) => {
  const of = cast(model, { main: [{ status: 429, headers: { 'retry-after': '3600' } }, { text: 'The answer.' }] });
  await openIn(page, 'Plan');
  await ask(page, 'Study the margins');
  await expect(plan(page, 1)).toBeVisible();
  await ask(page, 'Yes, go ahead');
  await turns(page).getByRole('alert').getByRole('button', { name: 'Retry' }).click();
  await expect(turns(page)).toContainText('The answer.');
  await expect(stage(page, 'explore:costs')).toContainText('Done · Found costs.');
  expect([of('planner').length, of('executor').length]).toEqual([1, 1]);
});

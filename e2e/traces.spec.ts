import { heldReply, sum } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';
import { detail, metric, rows, selected, status } from './trace-page';

async function finish(product, message, fields = {}) {
  const { id } = await product.api('/runs', { message, ...fields });
  return product.api(`/runs/${id}?wait=60`);
}

async function watch(page, product, message) {
  const run = await product.api('/runs', { message });
  await page.goto(`/traces/${run.id}`);
  return run;
}

test('a trace shows each attempt, wait and call, and the request that the model got', async ({
  page,
  product,
  model,
}) => {
  model.reply(
    { status: 503, message: 'Overloaded just now' },
    { reasoning: 'Two sums.', calls: [sum('6 * 7'), sum('1 +')] },
    { text: 'It is **42**.' },
  );
  const run = await finish(product, 'Six sevens?');
  await page.goto(`/traces/${run.id}`);
  await expect(rows(page)).toContainText([
    'Run',
    'In the queue',
    'Overloaded just now',
    'Wait to retry',
    'Step 1, attempt 2',
    '6 * 7',
    'Failed',
    'Step 2',
  ]);
  await expect(metric(page, 'Tokens in')).toHaveText('200');
  await expect(metric(page, 'Cost')).toHaveText('Unknown');
  await expect(detail(page).locator('.markdown')).toHaveText('It is 42.');
  await expect(page.getByRole('link', { name: 'Open chat' })).toHaveAttribute('href', `/chat/${run.sessionId}`);

  await rows(page).nth(4).click();
  await expect(detail(page)).toContainText(['Six sevens?']);
  await expect(detail(page)).toContainText('Two sums.');
  await page.keyboard.press('ArrowDown');
  await expect(detail(page)).toContainText('"result":42');
  await expect(page).toHaveURL(/span=c\w{8}$/);
  await page.reload();
  await expect(selected(page)).toContainText('6 * 7');
  await expectAccessible(page);

  for (const key of 'jjkj') await page.keyboard.press(key);
  await page.getByRole('tab', { name: 'Request' }).click();
  const sent = model.requests.at(-1);
  await expect(detail(page)).toContainText(`got 3 messages and ${sent.tools.length} tool`);
  for (const { content } of sent.messages)
    await expect(detail(page)).toContainText(String(content ?? '').slice(0, 200));
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'JSON' }).click();
  await expect(detail(page)).toContainText('"type": "model.responded"');
});

/** Lets a test run React's background work slice by slice, and notes each address that the router commits. */
function takeOverScheduler() {
  const work = { isHeld: false, slices: [], committed: [] };
  Object.assign(window, { work });
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message) {
    if (work.isHeld) work.slices.push(() => this.peer.onmessage());
    else postMessage.call(this, message);
  };
  window.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      Object.assign(this.port2, { peer: this.port1 });
    }
  };
  const { replaceState } = History.prototype;
  History.prototype.replaceState = function (state, unused, url) {
    if (String(url).startsWith('/')) work.committed.push(url);
    replaceState.call(this, state, unused, url);
  };
}

test('the selection stays when the router commits an older address after a newer one', async ({
  page,
  product,
  model,
}) => {
  model.reply({ calls: [sum('6 * 7'), sum('7 * 6')] }, { text: 'It is so.' });
  const run = await finish(product, 'Six sevens?');
  await page.addInitScript(takeOverScheduler);
  await page.goto(`/traces/${run.id}`);
  await rows(page).filter({ hasText: '6 * 7' }).click();
  await expect(selected(page)).toContainText('6 * 7');
  await page.waitForFunction(() => window.work.committed.at(-1).includes('span='));

  const committed = await page.evaluate(async () => {
    const { work } = window;
    const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    const slice = async () => work.slices.shift()?.();
    async function written(pattern) {
      for (let tries = 0; !pattern.test(location.search); tries++) {
        if (tries > 1000) throw new Error(`${location.search} never became ${pattern}`);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    }
    work.isHeld = true;
    const before = location.search.slice(1);
    press('j');
    await written(new RegExp(`^\\?(?!${before})`));
    await Promise.resolve(press('j'));
    // On a clock this fast React yields at once, so the first address is half rendered when the second is written.
    let now = performance.now();
    performance.now = () => ++now;
    for (let count = 0; count < 20; count++) await slice();
    delete performance.now;
    await written(/span=request-2/);
    work.committed = [];
    while (!work.committed.length && work.slices.length) await slice();
    const tab = [...document.querySelectorAll('[role=tab]')].find(({ textContent }) => textContent === 'JSON');
    tab.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
    await written(/tab=json/);
    work.isHeld = false;
    while (work.slices.length) await slice();
    return work.committed;
  });
  expect(committed[0]).toMatch(/span=c\w{8}$/);
  await expect(page).toHaveURL(/span=request-2&tab=json$/);
  await expect(selected(page)).toContainText('Step 2');
});

test('no key is lost while the code for a widget is on its way', async ({ page, product, model }) => {
  model.reply({ calls: [sum('6 * 7')] }, { text: 'It is so.' });
  const run = await finish(product, 'Six sevens?');
  await page.goto(`/traces/${run.id}?span=request-1`);
  await expect(selected(page)).toContainText('Step 1');
  await page.route('**/_next/static/**', () => {});
  for (const key of 'jj') await page.keyboard.press(key);
  await expect(selected(page)).toContainText('Step 2');
});

test('text streams in, a reload doubles nothing, and stop ends the run', async ({ page, product, model }) => {
  model.reply(heldReply('So far', ' and never this.').reply);
  await watch(page, product, 'Go on');
  await expect(page.locator('.markdown')).toHaveText('So far');
  const before = await metric(page, 'Duration').textContent();
  await expect(metric(page, 'Duration')).not.toHaveText(before);
  await page.reload();
  await expect(page.locator('.markdown')).toHaveText('So far');
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(status(page)).toHaveText('Cancelled');
  await expect(rows(page)).toContainText(['Stopped', 'Stop requested']);
  await expect(page.locator('.markdown')).toHaveText('So far');
});

test('a fatal error gives its cause, and a slash command its call', async ({ page, product, model }) => {
  model.reply({ status: 400, message: 'No such parameter' });
  await watch(page, product, 'Fail');
  await expect(page.locator('main').getByRole('alert')).toContainText('No such parameter');
  await watch(page, product, '/calculate 2 ^ 10');
  await expect(rows(page)).toContainText(['Run', 'In the queue', '/calculate']);
  await expect(detail(page)).toContainText('1024');
});

test("a price history is charted, with the model's summary beside the whole result", async ({ page, product }) => {
  await watch(page, product, '/price_history AAPL');
  await rows(page).nth(2).click();
  await expect(detail(page).locator('.recharts-surface')).toBeVisible();
  await expect(detail(page)).toContainText(/The model reads [\d,]+ characters in place of [\d,]+/);
});

test('a live run is followed to its last row', async ({ page, product, model }) => {
  const held = heldReply('Adding', ' up.');
  const calls = Array.from({ length: 60 }, (_, n) => sum(`${n} + 1`));
  model.reply(() => ({ ...held.reply(), calls }), { text: 'All added.' });
  await watch(page, product, 'Add many');
  await expect(page.locator('.markdown')).toHaveText('Adding');
  held.release();
  await expect(rows(page).filter({ hasText: 'All added.' })).toBeInViewport();
});

test('images and HTML from a model or a person stay text in every view', async ({ page, product, model }) => {
  const markup = `![chart](${product.url}/leak.png) <img src="${product.url}/leak.png"> <b>bold</b>`;
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  model.reply({ text: markup, reasoning: markup, calls: [sum(markup)] }, { text: markup });
  const run = await finish(product, markup);
  for (const view of ['span=run', 'span=request-1', 'span=request-2&tab=request', 'span=request-2&tab=json']) {
    await page.goto(`/traces/${run.id}?${view}`);
    await expect(detail(page)).toContainText('<b>bold</b>');
    await expect(page.locator('main :is(img, b)')).toHaveCount(0);
  }
  expect(requested.filter((url) => url.includes('leak'))).toEqual([]);
});

test('a 200-step run draws only the rows in view, and a link lands on its span', async ({ page, product, model }) => {
  model.reply((request) =>
    request.tool_choice === 'none'
      ? { text: 'Enough.' }
      : { calls: [1, 2, 3].map((n) => sum(`${n} + ${request.messages.length}`)) },
  );
  const run = await finish(product, 'Count on');
  await page.goto(`/traces/${run.id}?span=request-150`);
  await expect(selected(page)).toContainText('Step 150');
  await expect(selected(page)).toBeInViewport();
  expect(await rows(page).count()).toBeLessThan(60);
  await expect(status(page)).toContainText('Budget spent');
  await page.keyboard.press('End');
  await expect(selected(page)).toContainText('Enough.');

  const firstBar = () => rows(page).nth(12).locator('[data-bar]').boundingBox();
  const { x } = await firstBar();
  await page.getByRole('button', { name: 'Zoom to the rows in view' }).click();
  expect((await firstBar()).x).toBeLessThan(x - 50);
});

test('the list follows runs as they come and go, with its filters and pages in the address', async ({
  page,
  product,
  model,
}) => {
  const held = heldReply('买入NVDA', '之后');
  model.reply({ text: 'Fine.' });
  const { sessionId } = await finish(product, 'The oldest');
  for (let n = 1; n < 50; n++) await finish(product, `/calculate ${n}`, { sessionId });
  await page.goto(`/traces?session=${sessionId}`);
  const listed = page.locator('tbody tr');
  await expect(listed).toHaveCount(50);

  model.reply(held.reply);
  await product.api('/runs', { message: 'The newest', sessionId });
  await expect(listed.first()).toContainText(/Running.*The newest/);
  held.release();
  await expect(listed.first()).toContainText(/Completed.*The newest.*100 → 10/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Older' }).click();
  await expect(listed).toHaveText([/The oldest/]);

  await page.getByRole('searchbox', { name: 'Search messages' }).fill('nvda');
  await expect(listed).toHaveText([/The newest/]);
  await page.getByRole('combobox', { name: 'Status' }).click();
  await page.getByRole('option', { name: 'Failed' }).click();
  await expect(page).toHaveURL(/q=nvda&status=failed$/);
  await page.reload();
  await page.getByRole('button', { name: 'Clear filters' }).click();

  await page.setViewportSize({ width: 360, height: 700 });
  await expect(listed.first().getByRole('cell').filter({ visible: true }).last()).toBeInViewport({ ratio: 0.9 });
  await page.getByRole('link', { name: 'The newest' }).click();
  await expect(detail(page)).toContainText('买入NVDA之后');
});

test.describe('when the server goes away or refuses', () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  for (const [signal, name] of [
    ['SIGTERM', 'Paused'],
    ['SIGKILL', 'Crash and recovery'],
  ]) {
    test(`an open trace carries on after ${signal}`, async ({ page, product, model }) => {
      model.reply({ calls: [sum('1 + 1')] }, heldReply('Lost words', '').reply, { text: 'Kept words.' });
      await watch(page, product, 'Survive');
      await expect(page.locator('.markdown')).toHaveText('Lost words');
      await Promise.all([product.restart(signal), expect(status(page)).toContainText('Reconnecting')]);
      await expect(status(page)).toHaveText('Completed');
      await expect(rows(page)).toHaveText([
        /Run/,
        /queue/,
        /Step 1/,
        /1 \+ 1/,
        /Interrupted/,
        new RegExp(name),
        /attempt 2/,
      ]);
      await expect(page.locator('.markdown')).toHaveText('Kept words.');
    });
  }

  test('a stream that is cut mid-answer goes on with nothing doubled', async ({ page, product, model }) => {
    const held = heldReply('One half', ' and the other.');
    model.reply(held.reply);
    await watch(page, product, 'Halves');
    await expect(page.locator('.markdown')).toHaveText('One half');
    const reopened = page.waitForResponse(/events\?cursor=[1-9]/);
    await page.evaluate(() => window.stop());
    await reopened;
    await expect(status(page)).toHaveText('Running');
    await expect(page.locator('.markdown')).toHaveText('One half');
    held.release();
    await expect(page.locator('.markdown')).toHaveText('One half and the other.');
    await expect(rows(page)).toHaveCount(3);
  });

  test('a run that is deleted while it is watched says so', async ({ page, product, model }) => {
    model.reply(heldReply('Soon gone', '').reply);
    const { sessionId } = await watch(page, product, 'Delete me');
    await expect(page.locator('.markdown')).toHaveText('Soon gone');
    await product.api(`/sessions/${sessionId}`, undefined, { method: 'DELETE' });
    await expect(page.getByText('There is no such run')).toBeVisible();
  });
});

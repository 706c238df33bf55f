import { walk } from '../testing/forecasts';
import { dayAfter } from '../testing/timeline';
import { ask, button } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';

const TODAY = new Date().toISOString().slice(0, 10);

const record = (question, resolvesOn, rule?) => ({
  name: 'record_forecast',
  input: { question, probability: 0.7, resolvesOn, rule, reasoning: 'Orders are <b>up</b>.' },
});
const above = (symbol, value) => ({ kind: 'close', symbol, op: 'above', value });

async function importCloses(page, symbol, closes) {
  const data = [['Date', 'Close'], ...Object.entries(closes)].join('\n');
  await expect(await page.request.post(`/api/v1/imports/prices?symbol=${symbol}`, { data })).toBeOK();
}

test('a forecast is a card in the chat, where the user adds their own probability', async ({ page, model }) => {
  await importCloses(page, 'ANVL', walk(dayAfter(TODAY, -900), dayAfter(TODAY, -1)));
  const [rule, resolvesOn] = [above('ANVL', 101), dayAfter(TODAY, 6)];
  const evidence = [
    { label: 'Orders rose for a third quarter', likelihoodRatio: 3 },
    { label: 'A rival cut prices', likelihoodRatio: 0.5 },
  ];
  const reasoning = [
    { name: 'base_rate', input: { rule, resolvesOn } },
    { name: 'update_belief', input: { prior: 0.4, evidence } },
  ];
  model.reply({ calls: [...reasoning, record('Will ANVL close above 101?', resolvesOn, rule)] }, { text: 'Likely.' });
  await page.goto('/');
  await ask(page, 'How likely is ANVL above 101');
  await expect(page.getByRole('figure', { name: 'Base rate' })).toContainText('independent windows');
  await expect(page.getByRole('figure', { name: 'From prior to posterior' })).toContainText(
    /40%.*66.7%.*Posterior 50%/,
  );

  const card = page.getByRole('figure', { name: 'Will ANVL close above 101?' });
  await card.getByLabel('Your probability').fill('0.6');
  await button(page, 'Save').click();
  await expect(card.getByRole('alert')).toContainText('Give a percentage');
  await card.getByLabel('Your probability').fill('55 %');
  await button(page, 'Save').click();
  await expect(card).toContainText(/Agent\s*70%Baseline.*You\s*55%/);
  await expectAccessible(page);

  await card.getByRole('link').click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText(
    /Agent 70%.*Orders are <b>up<\/b>.*You 55%/,
  );
  await expectAccessible(page);
});

test('data settles what it can, and the user judges and corrects the rest', async ({ page, model }) => {
  await importCloses(page, 'BOLT', { ...walk('2021-01-04', '2022-06-29'), '2022-06-30': 120 });
  const calls = [
    record('Will BOLT end June above 110?', '2022-06-30', above('BOLT', 110)),
    record('Will BOLT end the year above 110?', '2022-12-30', above('BOLT', 110)),
    record('Will the merger close?', '2022-09-30'),
  ];
  model.reply({ calls }, { text: 'Recorded.' });
  const sent = await page.request.post('/api/v1/runs', { data: { message: 'Forecast BOLT.', asOf: '2022-06-01' } });
  await page.request.get(`/api/v1/runs/${(await sent.json()).id}?wait=30`);

  await page.goto('/forecasts?kind=backdated');
  await button(page, 'Check now').click();
  const row = (text) => page.getByRole('main').getByRole('listitem').filter({ hasText: text });
  await expect(row('end June')).toContainText(/Brier 0.090.*Happened/);
  await expect(row('end the year')).toContainText(/end on Jun 30, 2022.*Needs you/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Today' }).click();
  const waiting = page.getByRole('region', { name: 'Waiting for you' });
  await waiting.getByRole('listitem').filter({ hasText: 'merger' }).getByRole('button', { name: 'Judge' }).click();
  await page.getByRole('radio', { name: 'Did not happen' }).check();
  await button(page, 'Save ruling').click();
  await expect(page.getByRole('region', { name: 'Just resolved' })).toContainText(/merger.*Did not happen/);
  await expect(waiting).not.toContainText('merger');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Will BOLT end June' }).click();
  await expect(page.getByRole('row', { name: /Settled by/ })).toContainText(/Jun 30, 2022.*120/);
  await button(page, 'Change outcome').click();
  await page.getByRole('radio', { name: 'Void' }).check();
  await page.getByRole('textbox', { name: 'Why' }).fill('The file was wrong.');
  await button(page, 'Save ruling').click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText('You corrected: Happened → Void');
});

test('an early ruling is reopened, and the question outlives its chat', async ({ page, model }) => {
  model.reply({ calls: [record('Will the plant open?', dayAfter(TODAY, 40))] }, { text: 'Recorded.' });
  await page.goto('/');
  await ask(page, 'How likely is the plant');
  await page.getByRole('link', { name: 'Will the plant open?' }).click();
  await button(page, 'Judge').click();
  await page.getByRole('radio', { name: 'Did not happen' }).check();
  await button(page, 'Save ruling').click();
  await button(page, 'Change outcome').click();
  await page.getByRole('radio', { name: 'reopen' }).check();
  await page.getByRole('textbox', { name: 'Why' }).fill('Too early.');
  await button(page, 'Save ruling').click();
  await expect(page.getByLabel('Your probability')).toBeVisible();

  await button(page, 'Actions for How likely is the plant').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByRole('dialog')).toContainText(/will stay.*The question of 1 forecast/);
  await expectAccessible(page);
  await button(page, 'Delete').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Will the plant open?' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'History' })).toContainText(/chat was deleted.*Did not happen → Open/);
});

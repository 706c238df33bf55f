import { ask, turns } from './chat-page';
import { expect, test } from './fixtures';

test.use({ productEnv: { FINBAYES_DAILY_TOKENS: '1' } });

test('past the daily limit, the chat says when it starts again and what sets it', async ({ page, product }) => {
  const status = async () =>
    (await product.api(`/runs/${(await product.api('/runs', { message: 'Hi' })).id}?wait=30`)).status;
  await expect.poll(status).toBe('failed');
  await page.goto('/');
  await ask(page, 'One more');
  await expect(turns(page).getByRole('alert')).toContainText(
    /The daily limit is reached.*midnight UTC.*FINBAYES_DAILY_TOKENS/,
  );
  await expect(turns(page)).not.toContainText('Ended early');
});

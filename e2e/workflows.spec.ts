import { ask, heldReply, sum, turns } from './chat-page';
import { expect, expectAccessible, test } from './fixtures';
import { rows } from './trace-page';

const act = (action, name?) => ({ name: 'workflow', input: { action, name } });

test("a user's own workflow shows as a checklist in the chat, and as steps in the trace", async ({ page, model }) => {
  const content = '## Add up\nUse calculate.\n\n## Check <b>twice</b>\n\n## Report';
  const held = heldReply('Checking', '.');
  model.reply(
    { calls: [{ name: 'write_file', input: { path: 'workflows/month-end.md', content } }] },
    { calls: [act('start', 'month-end')] },
    { calls: [sum('1 + 1'), act('advance')] },
    () => ({ ...held.reply(), calls: [act('advance')] }),
    { calls: [act('advance')] },
    { text: 'It is 2.' },
  );
  await page.goto('/');
  await ask(page, 'Save a month-end workflow and run it');
  const steps = page.getByRole('list', { name: 'month-end' }).getByRole('listitem');
  await expect(steps.nth(1).getByRole('img')).toHaveAccessibleName('In progress');
  await page.reload();
  await expect(steps).toHaveText(['Add up', 'Check <b>twice</b>', 'Report']);
  await expectAccessible(page);

  held.release();
  await expect(page.getByText('3 of 3 done')).toBeVisible();
  await expect(turns(page)).toContainText(/Step 1 of 3: Add up.*Step 3 of 3: Report.*month-end completedIt is 2\./);
  await page.getByRole('link', { name: 'Step 1 of 3: Add up' }).click();
  await expect(rows(page).filter({ hasText: 'month-end ·' })).toContainText(['1/3 Add up', '2/3', '3/3 Report', '✓']);
});

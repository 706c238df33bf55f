import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BACKUP_SECRET, backupOf, linesIn, restore, tablesIn } from '@/testing/backups';
import { startTelegram, TELEGRAM_TOKEN } from '@/testing/chat-app-servers';
import { testChatApp, until } from '@/testing/chat-apps';

const telegram = await startTelegram();
const bot = { botToken: TELEGRAM_TOKEN, address: 'https://finbayes.example/' };
const { runtime, db, play, call, quiet } = await testChatApp('telegram', telegram, bot, {
  env: { FINBAYES_SECRET: BACKUP_SECRET },
});

const released = readFileSync('lib/backup/releases/0.1.0.jsonl.gz');
const { runs, occurrences, backtests, experiments, triggers } = tablesIn(released);
const answered = runs.find(({ message }) => message === 'What does AAPL cost?');

const posted = { state: 'ended', run_id: answered.id, posted_at: 'now', destination: 'telegram:7' };
const IN_PROGRESS = {
  chat_replies: (row) => ({ ...row, text: 'Owed.', due_at: 'epoch' }),
  // The second was on its way at the stop.
  occurrences: (row, at) => ({ ...row, ...posted, name: 'Brief', delivery: 'pending', attempts: `${at}` }),
  triggers: (row, at) => ({ ...row, next_at: at ? null : 'yesterday' }),
  backtests: (row, at) => (at ? row : { ...row, status: 'running' }),
  backtest_questions: (row) => (['20', '21'].includes(row.place) ? row : undefined),
  experiments: (row, at) => (at ? row : { ...row, status: 'running' }),
};

/** The backup as 0.1.0 would have made it in the middle of its work. It is migrated as that database would be. */
function backupInProgress() {
  const [header] = linesIn(released);
  const lines = Object.entries(tablesIn(released)).flatMap(([table, stored]) => {
    const rows = stored.map(IN_PROGRESS[table] ?? ((row) => row)).filter(Boolean);
    return rows.length ? [{ table, columns: Object.keys(rows[0]) }, ...rows.map(Object.values)] : [];
  });
  return backupOf([header, ...lines, { rows: lines.filter(Array.isArray).length }]);
}

const hasStatus = (path, status) => async () => (await call('GET', path)).status === status;

test('what 0.1.0 had yet to deliver, fire, backtest and try goes on', async () => {
  play({ text: 'I cannot tell.' });
  await restore(runtime, backupInProgress(), true, { move: true });
  await until(hasStatus(`/backtests/${backtests[0].id}`, 'completed'));
  await until(hasStatus(`/evals/experiments/${experiments[0].id}`, 'completed'));
  await until(async () => (await call('GET', `/triggers/${triggers[0].id}/occurrences`)).items[0]?.postedAt);
  await quiet();
  expect(telegram.textsTo(7).sort()).toEqual([expect.stringMatching(/^Brief\n\nAAPL closed at 125\.67/), 'Owed.']);
  const { items } = await call('GET', '/inbox');
  expect(occurrences.map(({ id }) => items.find((item) => item.id === id))).toMatchObject([
    { delivery: 'sent' },
    { delivery: 'failed', deliveryError: expect.stringContaining('may have arrived') },
  ]);
}, 120_000);

test('the messages of a bot that a restore paused wait until it is resumed', async () => {
  telegram.sent.length = 0;
  await restore(runtime, backupInProgress());
  const outboxJobs = "select from pgboss.job where data ->> 'type' = 'outbox'";
  await until(async () => !(await db.raw(outboxJobs)).rowCount);
  const { rows } = await db.raw("select attempts from outbox where status = 'pending' and occurrence_id is not null");
  expect([rows, telegram.sent]).toEqual([[{ attempts: 0 }], []]);
  await call('PUT', '/chat-apps/telegram', bot);
  await quiet();
  expect(telegram.textsTo(7)).toHaveLength(2);
}, 120_000);

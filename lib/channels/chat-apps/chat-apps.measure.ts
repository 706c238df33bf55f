import { test } from 'vitest';
import { startTelegram, TELEGRAM_TOKEN } from '@/testing/chat-app-servers';
import { testChatApp, until } from '@/testing/chat-apps';

const telegram = await startTelegram();
const fields = { botToken: TELEGRAM_TOKEN, address: 'https://finbayes.example' };
const { db, play, pair, say } = await testChatApp('telegram', telegram, fields);

async function time(name) {
  const [confirmed, answered] = [[], []];
  for (let round = 0; round < 15; round++) {
    const [start, before] = [performance.now(), telegram.sent.length];
    await say(1, 'Hello');
    confirmed.push(performance.now() - start);
    await until(() => telegram.sent.length > before);
    answered.push(performance.now() - start);
  }
  const median = (times) => times.sort((a, b) => a - b)[7].toFixed(0);
  console.log(`${name}: confirmed in ${median(confirmed)} ms, answered in ${median(answered)} ms`);
}

test('a message, with a model that takes no time', async () => {
  play({ text: 'Hello.' });
  await pair(1);
  await time('A new installation');
  await db.raw(
    `insert into outbox (owner_id, destination, key, status)
     select owner_id, app || ':' || sender_id, 'old ' || n, 'sent' from pairings, generate_series(1, 100000) n`,
  );
  await db.raw('analyze');
  await time('After 100,000 replies');
});

import { expect, test } from 'vitest';
import { addUser } from '@/testing/database';
import { OWNER, testRuntime } from '@/testing/runtime';
import { pastAnswers } from './past-answers';

test('an answer belongs to a symbol by its ticker, its code or its name, as a whole word', async () => {
  const { db, play, ask } = await testRuntime();
  const turns = {
    买入nvda之后: '涨了。',
    'Is that all?': 'NVDAX is a fund.',
    'The index?': '^GSPC fell, and 600519 rose.',
    'And Apple?': 'It rose.',
  };
  for (const [message, text] of Object.entries(turns)) {
    play({ text });
    await ask(message);
  }
  const found = async (symbol, name?, ownerId = OWNER) =>
    (await pastAnswers(db, ownerId, symbol, { limit: 9, name })).items.map(({ message }) => message);
  expect(await found('NVDA')).toEqual(['买入nvda之后']);
  expect(await found('ALL')).toEqual([]);
  expect([await found('^GSPC'), await found('600519.SS')]).toEqual([['The index?'], ['The index?']]);
  expect(await found('AAPL', 'Apple Inc.')).toEqual(['And Apple?']);
  expect(await found('NVDA', '(A+', await addUser(db))).toEqual([]);
});

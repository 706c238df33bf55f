import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';

const db = await testDatabase();

const market = (id, prices, more = {}) => ({
  id,
  question: 'Will rates fall?',
  slug: 'rates',
  outcomes: '["Yes", "No"]',
  outcomePrices: prices && JSON.stringify(prices),
  active: true,
  closed: false,
  volume: `${id}000.5`,
  ...more,
});

test('a search gives the open markets, most traded first, with their prices out of their strings', async () => {
  const { yahoo, call } = await testFinance(db);
  const markets = [market('1', undefined), market('2', ['0.3', '0.7']), market('3', ['0', '1'], { closed: true })];
  yahoo.answers['public-search'] = { events: [{ markets }] };
  expect((await call('prediction_markets', { query: 'rates' })).markets).toMatchObject([
    { id: '2', volume: 2000.5, outcomes: [{ name: 'Yes', probability: 0.3 }, { probability: 0.7 }] },
    { id: '1', outcomes: [{ probability: undefined }, { probability: undefined }] },
  ]);
});

test.each([
  [['0', '1'], { closed: true, umaResolutionStatus: 'resolved' }, 'resolved', 'No'],
  [['1', '0'], { closed: true }, 'resolved', 'Yes'],
  [['0.5', '0.5'], { closed: true, umaResolutionStatus: 'resolved' }, 'resolved', undefined],
  [['1', '0'], { closed: true, umaResolutionStatus: 'disputed' }, 'closed', undefined],
  [['0', '0'], { closed: true }, 'closed', undefined],
  [['1', '0'], {}, 'open', undefined],
])('an active market priced %j with %j is %s, and won by %s', async (prices, more, status, winner) => {
  const { yahoo, call } = await testFinance(db);
  yahoo.answers['/markets/7'] = market('7', prices, more);
  const [found] = (await call('prediction_markets', { id: '7' })).markets;
  expect([found.status, found.winner]).toEqual([status, winner]);
});

test('broken prices and an id that is none are named errors', async () => {
  const { yahoo, call } = await testFinance(db);
  yahoo.answers['/markets/7'] = market('7', undefined, { outcomePrices: '["0.3"' });
  await expect(call('prediction_markets', { id: '7' })).rejects.toThrow(/not known\. outcomePrices/);
  await expect(call('prediction_markets', { id: '../events' })).rejects.toThrow('no market ../events');
  expect(yahoo.requests).toHaveLength(1);
});

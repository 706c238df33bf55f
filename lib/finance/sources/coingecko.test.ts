import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { testFinance } from '@/testing/finance';

const db = await testDatabase();
const COIN = {
  id: 'acorn',
  symbol: 'acn',
  name: 'Acorn',
  current_price: 0.0004,
  market_cap: 5e9,
  price_change_percentage_24h: -4.37,
  max_supply: null,
  last_updated: '2024-03-01T10:00:00.000Z',
};

test('a coin is found by its ticker, and its change is a fraction', async () => {
  const { yahoo, call } = await testFinance(db);
  yahoo.answers = { search: { coins: [{ id: 'acorn' }] }, markets: [COIN] };
  expect(await call('crypto_market', { coin: 'ACN-USD' })).toMatchObject({
    coins: [{ symbol: 'ACN', name: 'Acorn', date: '2024-03-01', price: 0.0004, marketCap: 5e9, change24h: -0.0437 }],
    currency: 'USD',
    source: 'coingecko',
  });
  expect(yahoo.requests.map(({ search }) => search)).toEqual(['?query=ACN', '?vs_currency=usd&ids=acorn']);
  yahoo.answers.search = { coins: [] };
  await expect(call('crypto_market', { coin: 'nothing' })).rejects.toThrow('no coin like nothing');
});

test('with no coin it is the whole market', async () => {
  const { yahoo, call } = await testFinance(db);
  const totals = { total_market_cap: { usd: 2e12, eur: 1 }, total_volume: { usd: 9e10 } };
  const data = { ...totals, market_cap_percentage: { btc: 52.5 }, updated_at: 1709301600 };
  yahoo.answers = { global: { data }, markets: [COIN] };
  const total = { date: '2024-03-01', marketCap: 2e12, volume24h: 9e10, bitcoinShare: 0.525 };
  expect((await call('crypto_market', {})).total).toEqual(total);
});

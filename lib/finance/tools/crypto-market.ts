import { z } from 'zod';
import { defineFinanceTool } from '../context';
import { searchWords } from './inputs';
import { staleNote } from './provenance';

export const cryptoMarket = defineFinanceTool({
  name: 'crypto_market',
  description:
    "A coin's market cap, rank, supply, volume and all-time high from CoinGecko. With no coin, the ten largest, the whole crypto market and bitcoin's share. Changes and shares are fractions. For past prices use price_history with BTC-USD.",
  effect: 'read',
  deferred: true,
  presentOnly: true,
  input: z.object({ coin: searchWords.optional().describe('A name or a ticker: solana, ETH') }),
  async run({ coin = '' }, { coins, signal }) {
    const { value, age } = await coins(coin.replace(/-USD$/i, ''), signal);
    return { ...value, currency: 'USD', source: 'coingecko' as const, ...age, note: staleNote(age) };
  },
});

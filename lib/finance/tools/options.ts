import { z } from 'zod';
import { type CallContext, defineTool } from '@/lib/agent/tools/tool';
import { AppError } from '@/lib/errors';
import { rounded } from '../analytics/statistics';
import { type Contract, impliedMove, isQuoted } from '../company/implied-move';
import type { FinanceContext } from '../context';
import { symbol } from '../series';
import { dayIn } from '../sources/yahoo-values';
import { day, rangeOf } from './range';

const STRIKES = 8;

function nearest(contracts: Contract[], price: number) {
  return contracts
    .toSorted((a, b) => Math.abs(a.strike - price) - Math.abs(b.strike - price))
    .slice(0, STRIKES)
    .sort((a, b) => a.strike - b.strike)
    .map((contract) => {
      const { strike, bid, ask, lastPrice, impliedVolatility, openInterest, volume } = contract;
      const quoted = { bid, ask, impliedVolatility: rounded(impliedVolatility) };
      return {
        strike,
        last: lastPrice,
        ...(isQuoted(contract) ? quoted : {}),
        openInterest: openInterest || undefined,
        volume,
      };
    });
}

export const options = defineTool({
  name: 'options',
  description:
    'The option chain of a stock or fund for one expiry: the move that it implies (as a fraction), calls and puts near the price, implied volatility and the put/call ratio. For the move over earnings, give the day after the report as expiry.',
  effect: 'read',
  deferred: true,
  presentOnly: true,
  input: z.object({
    symbol,
    expiry: day.describe('The first expiry on or after this day. By default, the nearest'),
    strike: z.number().min(0).optional().describe('List strikes near this one'),
  }),
  async run({ symbol, expiry, strike }, { companies, signal }: CallContext & FinanceContext) {
    const first = await companies.options(symbol, undefined, signal);
    const expiries = first.value.expirationDates.filter((date) => date !== undefined);
    const { from = '' } = rangeOf({ from: expiry });
    const chosen = expiries.find((date) => date >= from);
    if (!chosen && expiries.length > 0) {
      throw new AppError('not_found', 'past_last_expiry', { symbol, date: expiries.at(-1) });
    }
    const isFirst = chosen === first.value.options[0]?.expirationDate;
    const { value, age } = isFirst ? first : await companies.options(symbol, chosen, signal);
    const {
      quote,
      options: [chain],
    } = value;
    const { regularMarketPrice: price, regularMarketTime: quotedAt } = quote;
    if (!chain || !price || !quotedAt) {
      throw new AppError('not_found', 'no_options', { symbol });
    }
    const traded = (contracts: Contract[]) => contracts.reduce((sum, { volume = 0 }) => sum + volume, 0);
    const implied = impliedMove(chain, price, quotedAt);
    return {
      symbol,
      name: quote.longName ?? quote.shortName,
      exchange: quote.fullExchangeName,
      currency: quote.currency,
      source: 'yahoo' as const,
      date: dayIn(quote.exchangeTimezoneName, quotedAt),
      ...age,
      price,
      expiry: chain.expirationDate,
      implied,
      putCallVolumeRatio: traded(chain.calls)
        ? Number((traded(chain.puts) / traded(chain.calls)).toFixed(2))
        : undefined,
      calls: nearest(chain.calls, strike ?? price),
      puts: nearest(chain.puts, strike ?? price),
      expiries,
      note: implied
        ? 'Prices are per share. The move is a straddle over the price: a typical move either way by expiry, not a limit.'
        : 'No call and put near the price has a current price, so no move is implied.',
    };
  },
});

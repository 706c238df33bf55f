import { rounded } from '../analytics/statistics';
import type { Chain } from '../sources/yahoo-company';

export type Contract = Chain['options'][number]['calls'][number];

const MAX_TRADE_AGE_SECONDS = 86_400;
const MAX_DISTANCE = 0.1;

/** Outside trading hours Yahoo sets bids and asks to 0, and its implied volatilities then mean nothing. */
export const isQuoted = ({ bid, ask }: Contract): boolean => Boolean(bid && ask && ask >= bid);

/** Halfway between bid and ask, or else a trade from the session that gave the stock its price. */
function priceOf(contract: Contract | undefined, quotedAt: number): number | undefined {
  if (!contract) return undefined;
  const { bid = 0, ask = 0, lastPrice, lastTradeDate = 0 } = contract;
  if (isQuoted(contract)) return (bid + ask) / 2;
  return quotedAt - lastTradeDate < MAX_TRADE_AGE_SECONDS ? lastPrice || undefined : undefined;
}

/** The price of the straddle nearest the money: what the market pays for the move to expiry, up or down. */
export function impliedMove({ calls, puts }: { calls: Contract[]; puts: Contract[] }, price: number, quotedAt: number) {
  const near = calls
    .filter(({ strike }) => Math.abs(strike / price - 1) <= MAX_DISTANCE)
    .sort((a, b) => Math.abs(a.strike - price) - Math.abs(b.strike - price));
  for (const call of near) {
    const put = puts.find(({ strike }) => strike === call.strike);
    const [callPrice, putPrice] = [priceOf(call, quotedAt), priceOf(put, quotedAt)];
    if (!put || !callPrice || !putPrice) continue;
    const straddle = callPrice + putPrice;
    return {
      move: rounded(straddle / price),
      straddle: rounded(straddle),
      strike: call.strike,
      low: rounded(Math.max(price - straddle, 0)),
      high: rounded(price + straddle),
      pricedFrom: isQuoted(call) && isQuoted(put) ? 'bids and asks' : 'last trades',
    };
  }
  return undefined;
}

import { z } from 'zod';
import { AppError } from '@/lib/base/errors';
import { cut } from '@/lib/base/text';
import type { Gateway } from './gateway';
import { label } from './yahoo-values';

const MAX_RULES_LENGTH = 1500;

/** Polymarket writes these arrays as JSON inside a string. A market that has not opened has none. */
const listOf = <Item>(item: z.ZodType<Item>) =>
  z.preprocess((text) => {
    try {
      return JSON.parse(String(text ?? '[]'));
    } catch {
      return text;
    }
  }, z.array(item));

const wire = z.object({
  id: z.string(),
  question: label,
  slug: z.string(),
  description: label,
  outcomes: listOf(z.string()),
  outcomePrices: listOf(z.coerce.number().min(0).max(1)),
  closed: z.boolean(),
  umaResolutionStatus: z.string().nullish(),
  endDate: z.string().nullish(),
  closedTime: z.string().nullish(),
  volume: z.coerce.number().nullish(),
  liquidity: z.coerce.number().nullish(),
});

/** `active` stays true on closed markets, so it is not read. Old ones closed with every price at 0, and no winner. */
function marketOf(market: z.output<typeof wire>) {
  const { id, question, outcomes, outcomePrices: prices, closed, umaResolutionStatus: oracle } = market;
  const isPaidOut = prices.includes(1) && prices.every((price) => price === 0 || price === 1);
  const isResolved = closed && (oracle ? oracle === 'resolved' : isPaidOut);
  const ended = isResolved ? 'resolved' : 'closed';
  return {
    id,
    question,
    status: closed ? ended : 'open',
    /** Only an open market's prices are odds. */
    outcomes: outcomes.map((name, index) => ({ name, probability: closed ? undefined : prices[index] })),
    /** A market that was resolved with none was split evenly. */
    winner: isResolved && isPaidOut ? outcomes[prices.indexOf(1)] : undefined,
    endsOn: market.endDate?.slice(0, 10),
    closedOn: market.closedTime?.slice(0, 10),
    volume: market.volume ?? undefined,
    liquidity: market.liquidity ?? undefined,
    rules: cut(market.description ?? '', MAX_RULES_LENGTH),
    url: `https://polymarket.com/market/${encodeURIComponent(market.slug)}`,
  } as const;
}

const searchAnswer = z.object({ events: z.array(z.object({ markets: z.array(wire).nullish() })).nullish() });

export function createPolymarket(gateway: Gateway) {
  const client = gateway.client({
    name: 'Polymarket',
    origin: 'https://gamma-api.polymarket.com',
    mirror: gateway.env.FINBAYES_POLYMARKET_BASE_URL,
    rate: { requests: 50, seconds: 10 },
  });

  async function market(id: string, signal: AbortSignal) {
    const answer = /^\d+$/.test(id) && (await client.json(`/markets/${id}`, wire, signal));
    if (!answer) throw new AppError('not_found', 'no_market', { id });
    return marketOf(answer);
  }

  async function search(query: string, signal: AbortSignal) {
    const parameters = new URLSearchParams({ q: query, events_status: 'active', limit_per_type: '5' });
    const { events } = await client.found(`/public-search?${parameters}`, searchAnswer, signal);
    return (events ?? []).flatMap((event) => (event.markets ?? []).map(marketOf));
  }

  return {
    market: gateway.cached({ kind: 'polymarket/market', freshFor: 2 }, market),
    search: gateway.cached({ kind: 'polymarket/search', freshFor: 5, ignoreCase: true }, search),
  };
}

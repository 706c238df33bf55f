import { z } from 'zod';
import { symbol } from '@/lib/finance/series';
import { addWatch, watchChange, watchlistWithMoves } from '@/lib/finance/watchlist/watchlist';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Lists your watchlist with its latest moves.', query: z.object({ symbol: symbol.optional() }) },
  async ({ runtime, user, query, request }) => {
    const context = runtime.finance.portfolioContextFor(user.id, request.signal);
    return { items: await watchlistWithMoves(runtime.db, context, query.symbol), next: null, ...context.outages() };
  },
);

export const POST = route(
  { summary: 'Adds a symbol that is not on your watchlist yet.', body: watchChange.extend({ symbol }), status: 201 },
  ({ runtime, user, body }) => addWatch(runtime.db, user.id, body.symbol, body),
);

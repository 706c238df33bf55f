import { z } from 'zod';
import { symbol } from '@/lib/finance/series';
import { watchlistWithMoves } from '@/lib/finance/watchlist/watchlist';
import { route } from '@/lib/http/route';

/** Lists your watchlist with its latest moves. */
export const GET = route(
  { query: z.object({ symbol: symbol.optional() }) },
  async ({ runtime, user, query, request }) => ({
    items: await watchlistWithMoves(runtime.db, runtime.finance.lookOf(user.id, request.signal), query.symbol),
    next: null,
  }),
);

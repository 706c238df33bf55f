import { z } from 'zod';
import { symbol } from '@/lib/finance/series';
import { addWatch, watchChange } from '@/lib/finance/watchlist/watches';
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

/** Adds a symbol that is not on your watchlist yet. */
export const POST = route({ body: watchChange.extend({ symbol }), status: 201 }, ({ runtime, user, body }) =>
  addWatch(runtime.db, user.id, body.symbol, body),
);

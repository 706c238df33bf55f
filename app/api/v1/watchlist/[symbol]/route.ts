import { z } from 'zod';
import { symbol } from '@/lib/finance/series';
import { editWatch, watchChange } from '@/lib/finance/watchlist/watchlist';
import { route } from '@/lib/http/route';

const params = z.object({ symbol });

export const PUT = route(
  { summary: 'Puts a symbol on your watchlist, with its thesis.', params, body: watchChange },
  ({ runtime, user, params, body }) => editWatch(runtime.db, user.id, params.symbol, body),
);

export const DELETE = route({ summary: 'Takes a symbol off your watchlist.', params }, ({ runtime, user, params }) =>
  editWatch(runtime.db, user.id, params.symbol),
);

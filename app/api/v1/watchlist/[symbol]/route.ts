import { z } from 'zod';
import { symbol } from '@/lib/finance/series';
import { editWatch, watchChange } from '@/lib/finance/watchlist/watches';
import { route } from '@/lib/http/route';

const params = z.object({ symbol });

/** Puts a symbol on your watchlist, with its thesis. */
export const PUT = route({ params, body: watchChange }, ({ runtime, user, params, body }) =>
  editWatch(runtime.db, user.id, params.symbol, body),
);

/** Takes a symbol off your watchlist. */
export const DELETE = route({ params }, ({ runtime, user, params }) => editWatch(runtime.db, user.id, params.symbol));

import { withoutRepeatedQuantity } from '@/lib/finance/portfolio/holdings';
import { addPosition, enterPosition } from '@/lib/finance/portfolio/positions';
import { positionEdit, positionEntry } from '@/lib/finance/portfolio/requests';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Adds a position that its account does not hold yet.', body: positionEntry, status: 201 },
  ({ runtime, user, body }) => addPosition(runtime.db, user.id, body),
);

export const PUT = route(
  { summary: 'Saves a position, in place of what its account held of the symbol.', body: positionEdit },
  async ({ runtime: { db, finance }, user, body, request }) =>
    enterPosition(
      db,
      user.id,
      await withoutRepeatedQuantity(db, finance.portfolioContextFor(user.id, request.signal), body),
    ),
);

import { enterPosition } from '@/lib/finance/portfolio/positions';
import { positionEntry } from '@/lib/finance/portfolio/requests';
import { route } from '@/lib/http/route';

/** Saves a position. */
export const PUT = route({ body: positionEntry }, ({ runtime, user, body }) =>
  enterPosition(runtime.db, user.id, body),
);

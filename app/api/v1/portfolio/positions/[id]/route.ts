import { z } from 'zod';
import { removePosition } from '@/lib/finance/portfolio/positions';
import { route } from '@/lib/http/route';

/** Removes a position. */
export const DELETE = route({ params: z.object({ id: z.uuid() }) }, ({ runtime, user, params }) =>
  removePosition(runtime.db, user.id, params.id),
);

import { removePosition } from '@/lib/finance/portfolio/positions';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Removes a position. */
export const DELETE = route({ params: idParams }, ({ runtime, user, params }) =>
  removePosition(runtime.db, user.id, params.id),
);

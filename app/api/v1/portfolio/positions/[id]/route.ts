import { removePosition } from '@/lib/finance/portfolio/positions';
import { idParams, route } from '@/lib/http/route';

export const DELETE = route({ summary: 'Removes a position.', params: idParams }, ({ runtime, user, params }) =>
  removePosition(runtime.db, user.id, params.id),
);

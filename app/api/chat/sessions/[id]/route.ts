import { idParams, route } from '@/lib/http/route';
import { readOutline } from '@/lib/sessions/outline';

export const GET = route({ params: idParams }, ({ runtime, user, params }) =>
  readOutline(runtime.db, user.id, params.id),
);

import { readOutline } from '@/lib/chat/outline';
import { idParams, route } from '@/lib/http/route';

export const GET = route({ params: idParams }, ({ runtime, user, params }) =>
  readOutline(runtime.db, user.id, params.id),
);

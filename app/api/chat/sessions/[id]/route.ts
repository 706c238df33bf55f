import { readOutline } from '@/lib/chat/outline';
import { route } from '@/lib/http/route';
import { sessionParams } from '@/lib/sessions/sessions';

export const GET = route({ params: sessionParams }, ({ runtime, user, params }) =>
  readOutline(runtime.db, user.id, params.id),
);

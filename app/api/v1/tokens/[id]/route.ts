import { revokeToken } from '@/lib/access/tokens';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Revokes one of your API tokens. */
export const DELETE = route({ params: idParams }, ({ runtime, user, params }) =>
  revokeToken(runtime.db, user.id, params.id),
);

import { revokeToken } from '@/lib/auth/tokens';
import { idParams, route } from '@/lib/http/route';

export const DELETE = route(
  { summary: 'Revokes one of your API tokens.', params: idParams },
  ({ runtime, user, params }) => revokeToken(runtime.db, user.id, params.id),
);

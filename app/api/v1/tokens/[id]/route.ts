import { z } from 'zod';
import { revokeToken } from '@/lib/access/tokens';
import { route } from '@/lib/http/route';

/** Revokes one of your API tokens. */
export const DELETE = route({ params: z.object({ id: z.uuid() }) }, ({ runtime, user, params }) =>
  revokeToken(runtime.db, user.id, params.id),
);

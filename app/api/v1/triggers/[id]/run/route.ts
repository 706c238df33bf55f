import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Fires a trigger now. */
export const POST = route({ params: idParams, status: 202 }, ({ params, user, runtime }) =>
  runtime.triggers.runNow(user.id, params.id),
);

import { route } from '@/lib/http/route';
import { idParams } from '@/lib/triggers/input';

/** Fires a trigger now. */
export const POST = route({ params: idParams, status: 202 }, ({ params, user, runtime }) =>
  runtime.triggers.runNow(user.id, params.id),
);

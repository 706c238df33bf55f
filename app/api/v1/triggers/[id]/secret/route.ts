import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Replaces a webhook's secret. */
export const POST = route({ params: idParams }, ({ params, user, runtime }) =>
  runtime.triggers.renewSecret(user.id, params.id),
);

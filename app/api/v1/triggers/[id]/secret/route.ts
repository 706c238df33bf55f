import { route } from '@/lib/http/route';
import { idParams } from '@/lib/triggers/input';

/** Replaces a webhook's secret. */
export const POST = route({ params: idParams }, ({ params, user, runtime }) =>
  runtime.triggers.renewSecret(user.id, params.id),
);

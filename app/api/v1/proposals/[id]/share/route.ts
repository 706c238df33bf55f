import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Gives an approved lesson to every other user. */
export const POST = route({ params: idParams, role: 'admin' }, ({ runtime, user, params }) =>
  runtime.review.share(user.id, params.id),
);

import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Gives the runs that used a lesson, and the scores before and after it. */
export const GET = route({ params: idParams }, ({ runtime, user, params }) =>
  runtime.review.inbox.effect(user, params.id),
);

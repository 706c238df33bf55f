import { z } from 'zod';
import { route } from '@/lib/http/route';

/** Gives an approved lesson to every other user. */
export const POST = route({ params: z.object({ id: z.uuid() }), role: 'admin' }, ({ runtime, user, params }) =>
  runtime.review.share(user.id, params.id),
);

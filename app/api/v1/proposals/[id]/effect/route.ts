import { z } from 'zod';
import { route } from '@/lib/http/route';

export const GET = route({ params: z.object({ id: z.uuid() }) }, ({ runtime, user, params }) =>
  runtime.review.inbox.effect(user, params.id),
);

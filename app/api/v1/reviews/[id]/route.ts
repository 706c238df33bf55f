import { z } from 'zod';
import { route } from '@/lib/http/route';
import { findRound } from '@/lib/review/rounds';

/** Gives a round with its proposals. */
export const GET = route({ params: z.object({ id: z.uuid() }) }, ({ runtime, user, params }) =>
  findRound(runtime.db, user, params.id),
);

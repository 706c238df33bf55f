import { idParams, route } from '@/lib/http/route';
import { findRound } from '@/lib/review/rounds';

export const GET = route(
  { summary: 'Gives a round with its proposals.', params: idParams },
  ({ runtime, user, params }) => findRound(runtime.db, user, params.id),
);

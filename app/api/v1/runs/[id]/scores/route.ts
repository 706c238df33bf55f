import { scoresOf } from '@/lib/evals/labels/labels';
import { idParams, route } from '@/lib/http/route';

export const GET = route(
  { summary: "Gives a run's thumb, labels and verdict.", params: idParams },
  ({ runtime, user, params }) => scoresOf(runtime.db, user, params.id),
);

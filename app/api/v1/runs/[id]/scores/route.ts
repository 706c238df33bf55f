import { scoresOf } from '@/lib/evals/labels/labels';
import { route } from '@/lib/http/route';
import { runParams } from '@/lib/log/runs';

/** Gives a run's thumb, labels and verdict. */
export const GET = route({ params: runParams }, ({ runtime, user, params }) => scoresOf(runtime.db, user, params.id));

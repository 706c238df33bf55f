import { scoresOf } from '@/lib/evals/labels/labels';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Gives a run's thumb, labels and verdict. */
export const GET = route({ params: idParams }, ({ runtime, user, params }) => scoresOf(runtime.db, user, params.id));

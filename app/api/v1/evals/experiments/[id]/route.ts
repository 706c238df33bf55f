import { deleteExperiment } from '@/lib/evals/experiments/experiments';
import { experimentParams, reportOf } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

/** Gives an experiment with its results. */
export const GET = route({ params: experimentParams, role: 'admin' }, ({ runtime, params }) =>
  reportOf(runtime.db, params.id),
);

/** Deletes an experiment. */
export const DELETE = route({ params: experimentParams, role: 'admin' }, ({ runtime, user, params }) =>
  deleteExperiment(runtime, user.id, params.id),
);

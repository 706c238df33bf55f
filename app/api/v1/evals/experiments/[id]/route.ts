import { deleteExperiment } from '@/lib/evals/experiments/experiments';
import { experimentParams, reportOf } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Gives an experiment with its results.', params: experimentParams, role: 'admin' },
  ({ runtime, params }) => reportOf(runtime.db, params.id),
);

export const DELETE = route(
  { summary: 'Deletes an experiment.', params: experimentParams, role: 'admin' },
  ({ runtime, user, params }) => deleteExperiment(runtime, user.id, params.id),
);

import { cancelExperiment } from '@/lib/evals/experiments/experiments';
import { experimentParams } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

/** Stops an experiment, and keeps its results. */
export const POST = route({ params: experimentParams, role: 'admin' }, ({ runtime, user, params }) =>
  cancelExperiment(runtime, user.id, params.id),
);

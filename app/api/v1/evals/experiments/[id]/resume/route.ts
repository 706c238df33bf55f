import { resumeExperiment } from '@/lib/evals/experiments/experiments';
import { experimentParams } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

/** Goes on with an experiment that was stopped. */
export const POST = route({ params: experimentParams, role: 'admin' }, ({ runtime, user, params }) =>
  resumeExperiment(runtime, user.id, params.id),
);

import { cancelExperiment } from '@/lib/evals/experiments/experiments';
import { experimentParams } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Stops an experiment, and keeps its results.', params: experimentParams, role: 'admin' },
  ({ runtime, user, params }) => cancelExperiment(runtime, user.id, params.id),
);

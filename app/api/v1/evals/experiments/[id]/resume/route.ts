import { resumeExperiment } from '@/lib/evals/experiments/experiments';
import { experimentParams } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Goes on with an experiment that was stopped.', params: experimentParams, role: 'admin' },
  ({ runtime, user, params }) => resumeExperiment(runtime, user.id, params.id),
);

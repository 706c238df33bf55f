import { MAX_MEGABYTES } from '@/lib/evals/case-file';
import { startExperiment } from '@/lib/evals/experiments/experiments';
import { experimentInput } from '@/lib/evals/experiments/plan';
import { experimentFilter, listExperiments } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Lists the experiments, newest first.', query: experimentFilter, role: 'admin' },
  ({ runtime, query }) => listExperiments(runtime.db, query),
);

export const POST = route(
  { summary: 'Starts an experiment.', body: experimentInput, megabytes: 2 * MAX_MEGABYTES, role: 'admin', status: 202 },
  ({ runtime, user, body }) => startExperiment(runtime, user.id, body),
);

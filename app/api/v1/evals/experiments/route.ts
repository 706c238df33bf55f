import { MAX_MEGABYTES } from '@/lib/evals/case-file';
import { startExperiment } from '@/lib/evals/experiments/experiments';
import { experimentInput } from '@/lib/evals/experiments/plan';
import { experimentFilter, listExperiments } from '@/lib/evals/experiments/report';
import { route } from '@/lib/http/route';

/** Lists the experiments, newest first. */
export const GET = route({ query: experimentFilter, role: 'admin' }, ({ runtime, query }) =>
  listExperiments(runtime.db, query),
);

/** Starts an experiment. */
export const POST = route(
  { body: experimentInput, megabytes: 2 * MAX_MEGABYTES, role: 'admin', status: 202 },
  ({ runtime, user, body }) => startExperiment(runtime, user.id, body),
);

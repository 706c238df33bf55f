import { caseFromRun } from '@/lib/evals/from-run';
import { route } from '@/lib/http/route';
import { runParams } from '@/lib/log/runs';

/** Makes an eval case of a run. */
export const POST = route({ params: runParams, role: 'admin', status: 201 }, async ({ runtime, user, params }) =>
  caseFromRun(runtime.db, await runtime.tools(), user, params.id),
);

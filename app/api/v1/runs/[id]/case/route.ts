import { caseFromRun } from '@/lib/evals/from-run';
import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';

/** Makes an eval case of a run. */
export const POST = route({ params: idParams, role: 'admin', status: 201 }, async ({ runtime, user, params }) =>
  caseFromRun(runtime.db, await runtime.tools(), user, params.id),
);

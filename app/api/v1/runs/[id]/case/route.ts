import { caseFromRun } from '@/lib/evals/from-run';
import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Makes an eval case of a run.', params: idParams, role: 'admin', status: 201 },
  async ({ runtime, user, params }) => caseFromRun(runtime.db, await runtime.tools(), user, params.id),
);

import { judgeRun } from '@/lib/evals/labels/judge';
import { findEndedTurn } from '@/lib/evals/runs';
import { idParams, route } from '@/lib/http/route';

export const POST = route(
  { summary: 'Has the judge mark a run.', params: idParams, role: 'admin', status: 202 },
  async ({ runtime, user, params }) => judgeRun(runtime, await findEndedTurn(runtime.db, user, params.id)),
);

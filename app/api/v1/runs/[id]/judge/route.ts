import { findEndedTurn } from '@/lib/evals/find-run';
import { route } from '@/lib/http/route';
import { runParams } from '@/lib/log/runs';

/** Has the judge mark a run. */
export const POST = route({ params: runParams, role: 'admin', status: 202 }, async ({ runtime, user, params }) =>
  runtime.evals.judge(await findEndedTurn(runtime.db, user, params.id)),
);

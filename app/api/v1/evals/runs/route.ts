import { evalSubmission, submitEval } from '@/lib/evals/submit';
import { route } from '@/lib/http/route';

/** Starts a run that may change nothing. */
export const POST = route({ body: evalSubmission, role: 'admin', status: 202 }, ({ runtime, user, body }) =>
  submitEval(runtime, user.id, body),
);

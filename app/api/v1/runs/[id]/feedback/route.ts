import { feedbackInput, giveFeedback } from '@/lib/evals/labels/labels';
import { route } from '@/lib/http/route';
import { runParams } from '@/lib/log/runs';

/** Gives an answer a thumb, or takes it back. */
export const PUT = route({ params: runParams, body: feedbackInput }, ({ runtime, user, params, body }) =>
  giveFeedback(runtime.db, user.id, params.id, body),
);

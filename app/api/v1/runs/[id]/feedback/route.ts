import { feedbackInput, giveFeedback } from '@/lib/evals/labels/labels';
import { idParams, route } from '@/lib/http/route';

export const PUT = route(
  { summary: 'Gives an answer a thumb, or takes it back.', params: idParams, body: feedbackInput },
  ({ runtime, user, params, body }) => giveFeedback(runtime.db, user.id, params.id, body),
);

import { feedbackFilter, listFeedback } from '@/lib/evals/labels/labels';
import { route } from '@/lib/http/route';

export const GET = route(
  { summary: 'Lists the thumbs, newest first.', query: feedbackFilter },
  ({ runtime, user, query }) => listFeedback(runtime.db, user, query),
);

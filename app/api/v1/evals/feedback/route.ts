import { feedbackFilter, listFeedback } from '@/lib/evals/labels/labels';
import { route } from '@/lib/http/route';

/** Lists the thumbs, newest first. */
export const GET = route({ query: feedbackFilter }, ({ runtime, user, query }) =>
  listFeedback(runtime.db, user, query),
);

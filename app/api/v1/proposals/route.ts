import { route } from '@/lib/http/route';
import { proposalFilter } from '@/lib/review/proposals';

/** Lists proposals. */
export const GET = route({ query: proposalFilter }, ({ runtime, user, query }) =>
  runtime.review.inbox.list(user, query),
);

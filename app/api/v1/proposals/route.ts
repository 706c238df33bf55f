import { route } from '@/lib/http/route';
import { proposalFilter } from '@/lib/review/proposals';

export const GET = route({ summary: 'Lists proposals.', query: proposalFilter }, ({ runtime, user, query }) =>
  runtime.review.inbox.list(user, query),
);

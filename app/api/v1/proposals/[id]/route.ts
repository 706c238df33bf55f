import { idParams } from '@/lib/http/params';
import { route } from '@/lib/http/route';
import { proposalDecision } from '@/lib/review/decide';

/** Gives a proposal with its evidence. */
export const GET = route({ params: idParams }, ({ runtime, user, params }) =>
  runtime.review.inbox.find(user, params.id),
);

/** Approves, rejects or reverts a proposal. */
export const POST = route(
  { params: idParams, body: proposalDecision, role: 'admin' },
  ({ runtime, user, params, body }) => runtime.review.decide(user.id, params.id, body),
);

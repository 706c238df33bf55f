import { idParams, route } from '@/lib/http/route';
import { proposalDecision } from '@/lib/review/decide';

export const GET = route(
  { summary: 'Gives a proposal with its evidence.', params: idParams },
  ({ runtime, user, params }) => runtime.review.inbox.find(user, params.id),
);

export const POST = route(
  { summary: 'Approves, rejects or reverts a proposal.', params: idParams, body: proposalDecision, role: 'admin' },
  ({ runtime, user, params, body }) => runtime.review.decide(user.id, params.id, body),
);

import { z } from 'zod';
import { route } from '@/lib/http/route';
import { proposalDecision } from '@/lib/review/decide';

const params = z.object({ id: z.uuid() });

/** Gives a proposal with its evidence. */
export const GET = route({ params }, ({ runtime, user, params }) => runtime.review.inbox.find(user, params.id));

/** Approves, rejects or reverts a proposal. */
export const POST = route({ params, body: proposalDecision, role: 'admin' }, ({ runtime, user, params, body }) =>
  runtime.review.decide(user.id, params.id, body),
);

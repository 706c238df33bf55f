import { z } from 'zod';
import { route } from '@/lib/http/route';
import { proposalDecision } from '@/lib/review/decide';

const accepts = { params: z.object({ id: z.uuid() }), body: proposalDecision, role: 'admin' } as const;

export const POST = route(accepts, ({ runtime, user, params, body }) =>
  runtime.review.decide(user.id, params.id, body),
);

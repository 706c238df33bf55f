import { z } from 'zod';
import { route } from '@/lib/http/route';
import { decideApproval, decision } from '@/lib/sessions/approvals';

export const POST = route({ params: z.object({ id: z.uuid() }), body: decision }, ({ runtime, user, params, body }) =>
  decideApproval(runtime, user.id, params.id, body),
);

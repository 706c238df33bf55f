import { idParams, route } from '@/lib/http/route';
import { decideApproval, decision } from '@/lib/sessions/approvals';

export const POST = route(
  { summary: 'Approves, rejects or revises what a run waits for.', params: idParams, body: decision },
  ({ runtime, user, params, body }) => decideApproval(runtime, user.id, params.id, body),
);

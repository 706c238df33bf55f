import { route } from '@/lib/http/route';
import { approvalFilter, listApprovals } from '@/lib/sessions/approvals';

export const GET = route(
  { summary: 'Lists your approvals, newest first.', query: approvalFilter },
  ({ runtime, user, query }) => listApprovals(runtime.db, user.id, query),
);

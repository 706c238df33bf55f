import { route } from '@/lib/http/route';
import { approvalFilter, listApprovals } from '@/lib/sessions/approvals';

/** Lists your approvals, newest first. */
export const GET = route({ query: approvalFilter }, ({ runtime, user, query }) =>
  listApprovals(runtime.db, user.id, query),
);

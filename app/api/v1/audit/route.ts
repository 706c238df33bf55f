import { auditFilter, listAudit } from '@/lib/access/audit-log';
import { route } from '@/lib/http/route';

/** Lists the audit log. */
export const GET = route({ query: auditFilter, role: 'admin' }, ({ runtime, user, query }) =>
  listAudit(runtime.db, user.id, query),
);

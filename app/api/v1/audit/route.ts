import { auditFilter, listAudit } from '@/lib/access/audit-log';
import { route } from '@/lib/http/route';

export const GET = route({ summary: 'Lists the audit log.', query: auditFilter, role: 'admin' }, ({ runtime, query }) =>
  listAudit(runtime.db, query),
);

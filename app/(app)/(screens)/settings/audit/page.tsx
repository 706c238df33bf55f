import { AuditLog } from '@/components/audit/audit-log';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('audit.title');

export default function AuditPage() {
  return <AuditLog />;
}

import { getTranslations } from 'next-intl/server';
import { AuditLog } from '@/components/audit/audit-log';

export async function generateMetadata() {
  return { title: (await getTranslations('audit'))('title') };
}

export default function AuditPage() {
  return <AuditLog />;
}

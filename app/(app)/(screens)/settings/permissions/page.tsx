import { useTranslations } from 'next-intl';
import { Limits } from '@/components/permissions/limits';
import { ToolRules } from '@/components/permissions/tool-rules';
import { PageHeader } from '@/components/ui/page-header';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('permissions.title');

export default function PermissionsPage() {
  const t = useTranslations('permissions');
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} />
      <Limits />
      <ToolRules />
    </>
  );
}

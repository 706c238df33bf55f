import { useTranslations } from 'next-intl';
import { getTranslations } from 'next-intl/server';
import { Limits } from '@/components/permissions/limits';
import { ToolRules } from '@/components/permissions/tool-rules';
import { PageHeader } from '@/components/ui/page-header';

export async function generateMetadata() {
  return { title: (await getTranslations('permissions'))('title') };
}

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

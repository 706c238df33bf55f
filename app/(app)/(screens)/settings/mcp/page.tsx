import { useTranslations } from 'next-intl';
import { getTranslations } from 'next-intl/server';
import { ServerForm } from '@/components/mcp/server-form';
import { ServerList } from '@/components/mcp/server-list';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';

export const generateMetadata = async () => ({ title: (await getTranslations('mcp'))('title') });

export default function McpPage() {
  const t = useTranslations('mcp');
  return (
    <>
      <PageHeader title={t('title')} description={t('description')}>
        <ServerForm>
          <Button>{t('add')}</Button>
        </ServerForm>
      </PageHeader>
      <ServerList />
    </>
  );
}

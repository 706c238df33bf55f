import { useTranslations } from 'next-intl';
import { ServerForm } from '@/components/mcp/server-form';
import { ServerList } from '@/components/mcp/server-list';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('mcp.title');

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

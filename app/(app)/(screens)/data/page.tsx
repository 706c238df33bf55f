import { useTranslations } from 'next-intl';
import { ImportForm } from '@/components/data/import-form';
import { ImportList } from '@/components/data/import-list';
import { SampleInfo } from '@/components/data/sample-info';
import { PageHeader } from '@/components/ui/page-header';
import { Screen } from '@/components/ui/screen';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('data.title');

export default function DataPage() {
  const t = useTranslations('data');
  return (
    <Screen>
      <PageHeader title={t('title')} description={t('description')} />
      <ImportForm />
      <ImportList />
      <SampleInfo />
    </Screen>
  );
}

import { useTranslations } from 'next-intl';
import { getTranslations } from 'next-intl/server';
import { FileEditor } from '@/components/files/file-editor';
import { FileList } from '@/components/files/file-list';
import { PageHeader } from '@/components/ui/page-header';

export const generateMetadata = async () => ({ title: (await getTranslations('files'))('title') });

export default function FilesPage() {
  const t = useTranslations('files');
  return (
    <div className="mx-auto max-w-4xl space-y-4 p-4 md:p-6">
      <PageHeader title={t('title')} description={t('description')}>
        <FileEditor />
      </PageHeader>
      <FileList />
    </div>
  );
}

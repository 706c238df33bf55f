import { getTranslations } from 'next-intl/server';
import { Files } from '@/components/files/files';

export const generateMetadata = async () => ({ title: (await getTranslations('files'))('title') });

export default function FilesPage() {
  return <Files />;
}

import { Files } from '@/components/files/files';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('files.title');

export default function FilesPage() {
  return <Files />;
}

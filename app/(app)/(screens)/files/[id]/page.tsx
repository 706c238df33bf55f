import { FileView } from '@/components/files/file-view';

export { generateMetadata } from '../page';

export default async function FilePage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return <FileView key={id} id={id} />;
}

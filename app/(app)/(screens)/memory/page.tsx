import { Memory } from '@/components/memory/memory';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('memory.title');

export default function MemoryPage() {
  return <Memory />;
}

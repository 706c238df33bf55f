import { getTranslations } from 'next-intl/server';
import { Memory } from '@/components/memory/memory';

export async function generateMetadata() {
  return { title: (await getTranslations('memory'))('title') };
}

export default function MemoryPage() {
  return <Memory />;
}

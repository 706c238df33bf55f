import { getTranslations } from 'next-intl/server';
import { Triggers } from '@/components/triggers/triggers';

export async function generateMetadata() {
  return { title: (await getTranslations('triggers'))('title') };
}

export default function TriggersPage() {
  return <Triggers />;
}

import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import { RunList } from '@/components/traces/run-list';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('traces'))('title') };
}

export default function TracesPage() {
  return <RunList />;
}

import { getTranslations } from 'next-intl/server';
import { TodayView } from '@/components/today/today';

export async function generateMetadata() {
  return { title: (await getTranslations('today'))('title') };
}

export default function TodayPage() {
  return <TodayView />;
}

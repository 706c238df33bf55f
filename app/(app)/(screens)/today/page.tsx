import { TodayView } from '@/components/today/today';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('today.title');

export default function TodayPage() {
  return <TodayView />;
}

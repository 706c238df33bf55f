import { ForecastList } from '@/components/forecasts/forecast-list';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('forecasts.title');

export default function ForecastsPage() {
  return <ForecastList />;
}

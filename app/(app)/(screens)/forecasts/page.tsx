import { getTranslations } from 'next-intl/server';
import { ForecastList } from '@/components/forecasts/forecast-list';

export async function generateMetadata() {
  return { title: (await getTranslations('forecasts'))('title') };
}

export default function ForecastsPage() {
  return <ForecastList />;
}

import { ForecastView } from '@/components/forecasts/forecast-view';

export { generateMetadata } from '../page';

export default async function ForecastPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return <ForecastView key={id} id={id} />;
}

import { getTranslations } from 'next-intl/server';
import { PortfolioView } from '@/components/portfolio/portfolio';

export const generateMetadata = async () => ({ title: (await getTranslations('holdings'))('title') });

export default function PortfolioPage() {
  return <PortfolioView />;
}

import { PortfolioView } from '@/components/portfolio/portfolio';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('holdings.title');

export default function PortfolioPage() {
  return <PortfolioView />;
}

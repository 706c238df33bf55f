import { Backtests } from '@/components/calibration/backtests';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('calibration.backtests.title');

export default function BacktestsPage() {
  return <Backtests />;
}

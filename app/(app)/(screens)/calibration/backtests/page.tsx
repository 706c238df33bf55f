import { getTranslations } from 'next-intl/server';
import { Backtests } from '@/components/calibration/backtests';

export const generateMetadata = async () => ({ title: (await getTranslations('calibration.backtests'))('title') });

export default function BacktestsPage() {
  return <Backtests />;
}

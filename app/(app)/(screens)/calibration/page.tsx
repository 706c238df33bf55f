import { getTranslations } from 'next-intl/server';
import { Dashboard } from '@/components/calibration/dashboard';

export const generateMetadata = async () => ({ title: (await getTranslations('calibration'))('title') });

export default function CalibrationPage() {
  return <Dashboard />;
}

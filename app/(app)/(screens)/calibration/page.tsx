import { Dashboard } from '@/components/calibration/dashboard';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('calibration.title');

export default function CalibrationPage() {
  return <Dashboard />;
}

import { Triggers } from '@/components/triggers/triggers';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('triggers.title');

export default function TriggersPage() {
  return <Triggers />;
}

import { Team } from '@/components/accounts/team';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('shell.tabs.team');

export default function TeamPage() {
  return <Team />;
}

import { Account } from '@/components/accounts/account';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('shell.tabs.account');

export default function AccountPage() {
  return <Account />;
}

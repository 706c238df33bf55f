import { getTranslations } from 'next-intl/server';
import { Account } from '@/components/accounts/account';

export async function generateMetadata() {
  return { title: (await getTranslations('shell.tabs'))('account') };
}

export default function AccountPage() {
  return <Account />;
}
